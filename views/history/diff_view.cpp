#include "views/history/diff_view.h"

#include <QSyntaxHighlighter>

#include "core/analysis/source_diff.h"
#include "core/store/store.h"
#include "views/common/theme.h"

namespace hone {
namespace {

/// Its tints are translucent, and so suit both themes.
class DiffHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        QTextCharFormat look;
        if (line.startsWith("+++ ") || line.startsWith("--- ") || line.startsWith("@@")) {
            look.setFontWeight(QFont::Bold);
        } else if (line.startsWith('+') || line.startsWith('-')) {
            QColor tint = colourOf(line.startsWith('+') ? Tone::Plain : Tone::Best, {});
            tint.setAlphaF(0.25F);
            look.setBackground(tint);
        }
        setFormat(0, static_cast<int>(line.size()), look);
    }
};

}  // namespace

DiffView::DiffView(ShownRun& shown) : m_shown(shown), m_comparing(shown.reporter()) {
    setWindowTitle(tr("Changes"));
    setAccessibleName(tr("Changes since the baseline"));
    setReadOnly(true);
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    setFont(codeFont());
    setPlaceholderText(tr("Pin another run in History to see how the sources changed since then."));
    new DiffHighlighter(document());
    connect(&shown, &ShownRun::runChanged, this, &DiffView::refresh);
    connect(&shown, &ShownRun::baselineChanged, this, &DiffView::refresh);
}

void DiffView::refresh() {
    m_comparing.cancel();
    clear();
    const Run& run = m_shown.data().table.run();
    if (!m_shown.pinned() || run.uuid.empty() || m_shown.pinned()->run().uuid == run.uuid) return;
    m_comparing.start(
        [database = m_shown.data().database, run, baseline = m_shown.pinned()->run()] {
            const Store store(database);
            const std::vector<SourceFile> before = store.files(baseline);
            const std::vector<SourceFile> after = store.files(run);
            if (before.empty() || after.empty())
                return tr("An imported run has no sources to compare.");
            return QString::fromStdString(sourceDiff(before, after));
        },
        [this](const QString& text) {
            setPlainText(text.isEmpty() ? tr("The two runs have the same sources.") : text);
        });
}

}  // namespace hone
