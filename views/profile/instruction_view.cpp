#include "views/profile/instruction_view.h"

#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QSplitter>
#include <QTextBrowser>
#include <QToolButton>
#include <QVBoxLayout>

#include "views/common/plain_text.h"
#include "views/common/theme.h"
#include "views/profile/rich_text.h"
#include "views/profile/source_colours.h"

namespace hone {

InstructionView::InstructionView(ShownProfile& shown)
    : m_shown(shown),
      m_files(new QComboBox),
      m_raw(new QToolButton),
      m_legend(new QLabel),
      m_source(new CostTable(tr("Source lines"))),
      m_assembly(new CostTable(tr("Assembly"))),
      m_remarks(makeLinkedText(tr("About the instruction"))) {
    setWindowTitle(tr("Instructions"));
    m_files->setAccessibleName(tr("Source file"));
    m_files->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_legend->setAccessibleName(tr("Legend"));
    m_legend->setTextFormat(Qt::RichText);
    m_legend->setWordWrap(true);
    m_legend->setIndent(10);
    m_remarks->setFixedHeight(4 * fontMetrics().height());

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(3, 2, 3, 2);
    bar->addWidget(m_files);
    bar->addWidget(m_legend, 1);
    bar->addWidget(m_raw);
    m_raw->setText(tr("Raw Figures"));
    m_raw->setAutoRaise(true);
    connect(m_raw, &QToolButton::clicked, this, [this] {
        showAssembly();
        showFocus();
    });
    m_raw->setCheckable(true);
    m_raw->setToolTip(tr("Add hits, latency, stall and idle as AMD's decoder gives them"));
    auto* sides = new QSplitter;
    sides->addWidget(m_source);
    sides->addWidget(m_assembly);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addLayout(bar);
    layout->addWidget(sides, 1);
    layout->addWidget(m_remarks);

    connect(&shown, &ShownProfile::changed, this, [this, sides] {
        showStudy();
        const bool hasText = m_shown.study() && !m_shown.study()->profile().sources.empty();
        sides->setSizes({hasText ? 11000 : 3400, 10000});
    });
    connect(&shown, &ShownProfile::focusChanged, this, &InstructionView::showFocus);
    connect(m_files, &QComboBox::activated, this, &InstructionView::showFile);
    connect(m_source, &CostTable::chosen, this, [this](std::size_t line) {
        m_shown.focusOnLine(
            {m_files->currentData().toByteArray().toStdString(), m_lineNumbers[line]});
    });
    connect(m_assembly, &CostTable::chosen, &shown, &ShownProfile::focusOnInstruction);
    connect(m_remarks, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { m_shown.focusOnInstruction(link.toString().toUInt()); });
    showStudy();
}

void InstructionView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        showLegend();
        showRemarks();
    }
    QWidget::changeEvent(event);
}

void InstructionView::showStudy() {
    const std::shared_ptr<const ProfileStudy>& study = m_shown.study();
    m_files->clear();
    for (const std::string& file : study ? study->files() : std::vector<std::string>()) {
        m_files->addItem(QString::fromStdString(std::filesystem::path(file).filename()),
                         QByteArray::fromStdString(file));
        m_files->setItemData(m_files->count() - 1, asTooltip(QString::fromStdString(file)),
                             Qt::ToolTipRole);
    }
    m_files->setVisible(m_files->count() > 0);
    m_source->setVisible(m_files->count() > 0);
    m_raw->setVisible(study && study->profile().listing.unit == CostUnit::Cycles);
    showFile();
    showAssembly();
    showLegend();
    showRemarks();
}

void InstructionView::showFile() {
    m_lineNumbers.clear();
    if (m_files->count() == 0) return m_source->showSheet({});
    const std::string file = m_files->currentData().toByteArray().toStdString();
    const SourceFile* source = m_shown.study()->sourceOf(file);
    m_lineNumbers = m_shown.study()->lineNumbersOf(file);
    m_source->showSheet(sourceSheet(m_shown.study(), file),
                        source != nullptr ? colouringOf(*source) : nullptr);
}

void InstructionView::showAssembly() {
    m_assembly->showSheet(assemblySheet(m_shown.study(), !m_raw->isHidden() && m_raw->isChecked()));
}

void InstructionView::showLegend() {
    QStringList entries;
    const auto add = [&](const char* sign, Tone tone, const std::string& name) {
        entries << inColour(sign, colourOf(tone, palette())) + "&nbsp;" +
                       asHtml(name).replace(' ', "&nbsp;");
    };
    if (const std::shared_ptr<const ProfileStudy>& study = m_shown.study()) {
        for (const CostBand& band : study->bands()) add("■", band.tone, band.name);
        if (study->comparesCosts()) add("▁", Tone::Selected, "baseline");
    }
    m_legend->setText(entries.join("&nbsp;&nbsp; "));
}

void InstructionView::showFocus() {
    const ShownProfile::Focus& focus = m_shown.focus();
    const std::shared_ptr<const ProfileStudy>& study = m_shown.study();
    if (!study) return;
    std::optional<std::size_t> sourceLine;
    if (const int file =
            focus.line ? m_files->findData(QByteArray::fromStdString(focus.line->file)) : -1;
        file >= 0) {
        if (file != m_files->currentIndex()) {
            m_files->setCurrentIndex(file);
            showFile();
        }
        const auto found = std::ranges::find(m_lineNumbers, focus.line->line);
        if (found != m_lineNumbers.end()) sourceLine = found - m_lineNumbers.begin();
    }
    m_source->goTo(sourceLine);

    const RowSet sameLine = focus.line ? RowSet(study->costAt(*focus.line).instructions) : RowSet();
    const RowSet tied = focus.instruction ? RowSet(study->tiedTo(*focus.instruction)) : RowSet();
    m_assembly->goTo(focus.instruction, [sameLine, tied](std::size_t line) {
        if (tied.contains(line)) return CostTable::Tie::Wait;
        return sameLine.contains(line) ? CostTable::Tie::SameLine : CostTable::Tie::None;
    });
    showRemarks();
}

void InstructionView::showRemarks() {
    const std::optional<std::uint32_t> at = m_shown.focus().instruction;
    if (!at) return m_remarks->clear();
    const ProfileStudy& study = *m_shown.study();
    const Instruction& instruction = study.profile().listing.instructions[*at];
    QStringList lines{asHtml(study.describeCosts(instruction.costs, "  ·  "))};
    if (!instruction.caveat.empty())
        lines << inColour(asHtml(instruction.caveat), colourOf(Tone::Failed, palette()));
    QStringList links;
    for (const std::uint32_t other : study.tiedTo(*at))
        links << asLink(other, asHtml(study.nameOf(other)), palette());
    if (!links.empty())
        lines << (study.isWait(*at) ? tr("Waits for ") : tr("Awaited by ")) + links.join(", ");
    lines << inColour(asHtml(study.originOf(*at)), palette().placeholderText().color());
    m_remarks->setHtml(lines.join("<br>"));
}

}  // namespace hone
