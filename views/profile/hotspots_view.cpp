#include "views/profile/hotspots_view.h"

#include "core/analysis/profile_sheets.h"
#include "views/profile/cost_table.h"

namespace hone {

HotspotsView::HotspotsView(ShownProfile& shown) {
    setWindowTitle(tr("Hotspots"));
    setDocumentMode(true);
    auto* lines = new CostTable(tr("Hot lines"));
    auto* instructions = new CostTable(tr("Hot instructions"));
    auto* changes = new CostTable(tr("Changed lines"));
    addTab(lines, tr("Lines"));
    addTab(instructions, tr("Instructions"));
    addTab(changes, tr("Changes"));

    const auto showStudy = [=, this, &shown] {
        const std::shared_ptr<const ProfileStudy>& study = shown.study();
        lines->showSheet(hotLinesSheet(study));
        instructions->showSheet(hotInstructionsSheet(study));
        changes->showSheet(changedLinesSheet(study));
        if (study && study->hotLines().empty()) setCurrentWidget(instructions);
    };
    connect(&shown, &ShownProfile::changed, this, showStudy);
    connect(lines, &CostTable::chosen, this,
            [&shown](std::size_t at) { shown.focusOnLine(shown.study()->hotLines()[at]); });
    connect(changes, &CostTable::chosen, this, [&shown](std::size_t at) {
        if (const auto& line = shown.study()->diff().lines[at].placeAfter) shown.focusOnLine(*line);
    });
    connect(instructions, &CostTable::chosen, this, [&shown](std::size_t at) {
        shown.focusOnInstruction(shown.study()->hotInstructions()[at]);
    });
    connect(&shown, &ShownProfile::focusChanged, this, [=, &shown] {
        const auto follow = [](CostTable* table, const auto& entries, const auto& focus) {
            const auto found = focus ? std::ranges::find(entries, *focus) : entries.end();
            table->goTo(found == entries.end()
                            ? std::nullopt
                            : std::optional<std::size_t>(found - entries.begin()));
        };
        if (!shown.study()) return;
        follow(lines, shown.study()->hotLines(), shown.focus().line);
        std::vector<std::optional<SourcePlace>> changed;
        for (const CostChange& change : shown.study()->diff().lines)
            changed.push_back(change.placeAfter);
        follow(changes, changed, shown.focus().line);
        follow(instructions, shown.study()->hotInstructions(), shown.focus().instruction);
    });
    showStudy();
}

}  // namespace hone
