#include "views/plot/choice_views.h"

#include "core/analysis/effect.h"
#include "core/analysis/error_plot.h"
#include "core/analysis/heat_map.h"
#include "core/analysis/levels.h"
#include "core/analysis/scatter.h"
#include "core/report/plots.h"
#include "views/plot/column_box.h"

namespace hone {
namespace {

std::vector<Column> parametersToPlot(const ResultTable& table) {
    return varyingParameters(table.run());
}

}  // namespace

ChoiceView::ChoiceView(ShownRun& shown, const QString& title, const std::vector<Choice>& choices,
                       Candidates candidates, Maker maker, std::string withoutCandidates)
    : PlotView(shown, title),
      m_candidates(std::move(candidates)),
      m_makerOfColumns(std::move(maker)),
      m_withoutCandidates(std::move(withoutCandidates)) {
    for (const Choice& choice : choices) {
        auto* box = new ColumnBox;
        addOption(choice.label, box);
        m_boxes.emplace_back(box, choice.suggested);
        connect(box, &QComboBox::activated, this, &ChoiceView::useChosenColumns);
    }
    const auto follow = [this, &shown] {
        if (offerColumns(shown.data().table)) useChosenColumns();
    };
    connect(&shown, &ShownRun::runChanged, this, follow);
    connect(&shown, &ShownRun::resultsChanged, this, follow);
    offerColumns(shown.data().table);
    useChosenColumns();
}

bool ChoiceView::offerColumns(const ResultTable& table) {
    const std::vector<Column> columns = m_candidates(table);
    bool changed = false;
    for (const auto& [box, suggested] : m_boxes)
        changed = box->offer(columns, suggested) || changed;
    return changed;
}

void ChoiceView::useChosenColumns() {
    std::vector<Column> chosen;
    for (const auto& [box, suggested] : m_boxes) {
        if (const std::optional<Column> column = box->chosen()) chosen.push_back(*column);
    }
    setMaker([chosen, maker = m_makerOfColumns, excuse = m_withoutCandidates](
                 const Dataset& results, const Viewport& area) {
        if (!chosen.empty()) return maker(results, area, chosen);
        if (results.table.empty()) return figureOfNothing(results);
        return Figure{.emptyText = excuse};
    });
}

PlotView* makeEffectView(ShownRun& shown) {
    return new ChoiceView(shown, ChoiceView::tr("Effect"), {{ChoiceView::tr("Parameter")}},
                          parametersToPlot,
                          [](const Dataset& results, const Viewport&, const auto& chosen) {
                              return effectFigure(results, chosen[0].index);
                          });
}

PlotView* makeHeatMapView(ShownRun& shown) {
    return new ChoiceView(shown, ChoiceView::tr("Heat Map"), {{"X", 0}, {"Y", 1}}, parametersToPlot,
                          [](const Dataset& results, const Viewport&, const auto& chosen) {
                              return heatMapFigure(results, chosen[0].index, chosen[1].index);
                          });
}

PlotView* makeScatterView(ShownRun& shown) {
    return new ChoiceView(shown, ChoiceView::tr("Scatter"), {{"X", 1}, {"Y", 0}}, metricsToPlot,
                          [](const Dataset& results, const Viewport& area, const auto& chosen) {
                              return scatterFigure(results, area, chosen[0], chosen[1]);
                          });
}

PlotView* makeErrorView(ShownRun& shown) {
    return new ChoiceView(
        shown, ChoiceView::tr("Error"), {{ChoiceView::tr("Measure")}}, errorColumns,
        [](const Dataset& results, const Viewport& area, const auto& chosen) {
            return errorFigure(results, area, chosen[0]);
        },
        "This run has no errors to plot. Hone measures them where a type is a parameter or a float "
        "of under 32 bits, or with errors = true in the project.");
}

}  // namespace hone
