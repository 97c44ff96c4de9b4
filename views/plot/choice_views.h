#pragma once

#include "views/plot/plot_view.h"

namespace hone {

class ColumnBox;

/// A plot of columns that the user chooses.
class ChoiceView : public PlotView {
    Q_OBJECT

public:
    struct Choice {
        QString label;
        /// A position among the candidates.
        std::size_t suggested = 0;
    };
    using Candidates = std::function<std::vector<Column>(const ResultTable&)>;
    /// Gets a column for each choice.
    using Maker =
        std::function<Figure(const Dataset&, const Viewport&, const std::vector<Column>&)>;

    /// `withoutCandidates` is shown for a run that has none.
    ChoiceView(
        ShownRun& shown, const QString& title, const std::vector<Choice>& choices,
        Candidates candidates, Maker maker,
        std::string withoutCandidates = "This run has nothing to choose from for this plot.");

private:
    /// Returns whether a choice changed.
    bool offerColumns(const ResultTable& table);
    void useChosenColumns();

    Candidates m_candidates;
    Maker m_makerOfColumns;
    std::string m_withoutCandidates;
    std::vector<std::pair<ColumnBox*, std::size_t>> m_boxes;
};

PlotView* makeEffectView(ShownRun& shown);
PlotView* makeHeatMapView(ShownRun& shown);
PlotView* makeScatterView(ShownRun& shown);
PlotView* makeErrorView(ShownRun& shown);

}  // namespace hone
