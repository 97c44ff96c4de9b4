#include "views/history/verdict_view.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolBar>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/comparison_formats.h"
#include "core/compare/comparison_sheet.h"
#include "core/report/report.h"
#include "views/common/file_choice.h"
#include "views/common/flush_column.h"
#include "views/common/plain_text.h"
#include "views/suite/sheet_view.h"

namespace hone {
namespace {

/// The first entries of the list of bases. The databases that were chosen follow.
enum BaseEntry : std::uint8_t { PinnedRun, EarlierRuns, AnotherDatabase };

}  // namespace

VerdictView::VerdictView(ShownRun& shown)
    : m_shown(shown),
      m_base(new QComboBox),
      m_threshold(new QDoubleSpinBox),
      m_repeats(new QSpinBox),
      m_summary(makePlainLabel()),
      m_changes(new SheetView(tr("Changes judged"))),
      m_whenSeen(*this, [this] { compare(); }),
      m_comparing([this](const QString& message) { showComparison({}, message); }),
      m_exporting(shown.reporter()) {
    setWindowTitle(tr("Verdict"));
    m_summary->setAccessibleName(tr("Verdict"));
    m_summary->setWordWrap(true);
    m_summary->setMargin(6);
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addWidget(makeBar());
    layout->addWidget(m_summary);
    layout->addWidget(m_changes, 1);

    const auto startOver = [this] {
        m_comparing.cancel();
        showComparison({});
        m_whenSeen.request();
    };
    connect(m_base, &QComboBox::activated, this, &VerdictView::chooseBase);
    connect(m_base, &QComboBox::currentIndexChanged, this, startOver);
    connect(m_threshold, &QDoubleSpinBox::valueChanged, this, startOver);
    connect(m_repeats, &QSpinBox::valueChanged, this, startOver);
    for (QAction* option : {m_configurations, m_allowMissing})
        connect(option, &QAction::toggled, this, startOver);
    connect(&shown, &ShownRun::runChanged, this, startOver);
    connect(&shown, &ShownRun::baselineChanged, this, startOver);
    for (const auto signal : {&ShownRun::resultsChanged, &ShownRun::otherRunChanged})
        connect(&shown, signal, this, [this] { m_whenSeen.request(); });
    startOver();
}

QWidget* VerdictView::makeBar() {
    m_base->setAccessibleName(tr("Base"));
    m_base->addItems(
        {tr("Against the baseline"), tr("Against earlier runs"), tr("Another database…")});
    m_base->setToolTip(
        tr("The first judges the shown run. The others judge the latest run of each "
           "kernel, device and problem."));
    m_threshold->setAccessibleName(tr("Threshold"));
    m_threshold->setToolTip(tr("Smaller changes pass. The noise may ask for more."));
    m_threshold->setPrefix(tr("Beyond "));
    m_threshold->setSuffix("%");
    m_threshold->setDecimals(1);
    m_threshold->setMaximum(999);
    m_repeats->setAccessibleName(tr("Repeats"));
    m_repeats->setToolTip(tr("So many of each side's latest runs are of the same code"));
    m_repeats->setPrefix(tr("Repeats: "));
    m_repeats->setMinimum(1);
    for (const QWidget* box : std::array<QWidget*, 2>{m_threshold, m_repeats})
        box->findChild<QLineEdit*>()->setAccessibleName(box->accessibleName());

    auto* bar = new QToolBar;
    bar->addWidget(m_base);
    bar->addWidget(m_threshold);
    bar->addWidget(m_repeats);
    m_export = bar->addAction(tr("Export…"), this, [this] {
        chooseFileToSave(this, tr("Export the Verdict"),
                         {tr("Web page (*.html)"), tr("Markdown (*.md)"), tr("JUnit (*.xml)"),
                          tr("Data (*.json)")},
                         std::bind_front(&VerdictView::exportTo, this));
    });
    m_configurations = bar->addAction(tr("Each Configuration"));
    m_configurations->setToolTip(tr("Also judge each configuration that both searches tried"));
    m_allowMissing = bar->addAction(tr("Allow Missing"));
    m_allowMissing->setToolTip(tr("Pass what only the base has"));
    for (QAction* option : {m_configurations, m_allowMissing}) option->setCheckable(true);
    return bar;
}

void VerdictView::chooseBase() {
    if (m_base->currentIndex() != AnotherDatabase) return;
    m_base->setCurrentIndex(PinnedRun);
    chooseFileToOpen(
        this, tr("Compare With"), {tr("Results (*.db)")}, m_shown.data().database.parent_path(),
        [this](const std::filesystem::path& file) {
            m_base->addItem(tr("Against %1").arg(QString::fromStdString(file.filename())),
                            QString::fromStdString(file));
            m_base->setCurrentIndex(m_base->count() - 1);
        });
}

void VerdictView::compare() {
    const Dataset& results = m_shown.data();
    const bool ofRuns = m_base->currentIndex() == PinnedRun;
    m_repeats->setEnabled(!ofRuns);
    ComparedSource base{results.database};
    ComparedSource latest{results.database};
    if (ofRuns) {
        const Run& run = results.table.run();
        if (!m_shown.pinned() || run.uuid.empty() || m_shown.pinned()->run().uuid == run.uuid) {
            return showComparison(
                {}, tr("Pin another run in History to see whether this one is slower or faster."));
        }
        base.run = m_shown.pinned()->run().id;
        latest.run = run.id;
    } else if (m_base->currentIndex() > AnotherDatabase) {
        base.database = m_base->currentData().toString().toStdString();
    }
    const CompareOptions options{
        .threshold = m_threshold->value() / 100,
        .repeats = ofRuns ? 1U : static_cast<std::size_t>(m_repeats->value()),
        .configurations = m_configurations->isChecked(),
        .allowMissing = m_allowMissing->isChecked()};
    m_sides = {base, latest};
    m_comparing.start([=] { return compareResults(base, latest, options); },
                      [this](Comparison comparison) { showComparison(std::move(comparison)); });
}

void VerdictView::showComparison(std::optional<Comparison> comparison, const QString& whyNone) {
    m_comparison = std::move(comparison);
    m_export->setEnabled(m_comparison.has_value());
    m_summary->setVisible(m_comparison.has_value());
    m_changes->showSheet(m_comparison ? comparisonSheet(*m_comparison) : Sheet(), whyNone);
    if (!m_comparison) return m_summary->clear();
    std::vector<std::string> lines = m_comparison->notes;
    lines.insert(lines.begin(),
                 summariseComparison(*m_comparison) + " " + describeSides(*m_comparison));
    m_summary->setText(QString::fromStdString(join(lines, "\n")));
}

void VerdictView::exportTo(const std::filesystem::path& file) {
    if (!m_comparison) return;
    m_exporting.start(
        [file, comparison = *m_comparison, sides = m_sides] {
            refuseDatabaseAsOutput(file);
            const std::string extension = lowerCase(file.extension().string());
            Report report;
            if (extension == ".html" || extension == ".htm") {
                report = reportOnComparison(sides.first, sides.second, comparison.options);
                writeFile(file, report.html);
            } else if (extension == ".xml") {
                writeFile(file, toJUnit(comparison));
            } else {
                writeFile(file,
                          extension == ".json" ? toJsonText(comparison) : toMarkdown(comparison));
            }
            return QString::fromStdString(report.shortfall);
        },
        [this](const QString& shortfall) {
            if (!shortfall.isEmpty()) emit m_shown.failed(shortfall);
        });
}

}  // namespace hone
