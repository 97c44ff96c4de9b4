#include "views/profile/profile_plots.h"

#include "core/analysis/profile_figures.h"
#include "views/plot/plot_stack.h"
#include "views/plot/plot_view.h"

namespace hone {
namespace {

QWidget* makeTotalsView(ShownProfile& shown, const QString& title,
                        Figure (*make)(const ProfileStudy&)) {
    auto* noRun = new ShownRun;
    auto* view = new PlotView(*noRun, title);
    noRun->setParent(view);
    const auto plot = [view, make, &shown] {
        view->setMaker([make, study = shown.study()](const Dataset&, const Viewport&) {
            return study ? make(*study) : Figure{.emptyText = noProfileText};
        });
    };
    QObject::connect(noRun, &ShownRun::failed, view, shown.reporter());
    QObject::connect(&shown, &ShownProfile::changed, view, plot);
    plot();
    return view;
}

}  // namespace

QWidget* makeReasonsView(ShownProfile& shown) {
    return makeTotalsView(shown, ShownProfile::tr("Stall Reasons"), reasonsFigure);
}

QWidget* makeClassesView(ShownProfile& shown) {
    return makeTotalsView(shown, ShownProfile::tr("Instruction Classes"), classesFigure);
}

QWidget* makeWavesView(ShownProfile& shown) {
    auto* view = new PlotStack(ShownProfile::tr("Waves"), shown.reporter());
    const auto plot = [view, &shown] {
        view->setMaker(
            [study = shown.study(), selected = shown.focus().instructions](const Viewport& area) {
                return study ? study->waves().figures(area, selected)
                             : std::vector<Figure>{{.emptyText = noProfileText}};
            });
    };
    QObject::connect(&shown, &ShownProfile::changed, view, [view, plot] {
        plot();
        view->showAll();
    });
    QObject::connect(&shown, &ShownProfile::focusChanged, view, plot);
    QObject::connect(view, &PlotStack::escaped, &shown, &ShownProfile::clearFocus);
    QObject::connect(view, &PlotStack::clicked, &shown,
                     [&shown](std::size_t at, double time, double lane) {
                         if (at > 0 || !shown.study()) return;
                         const auto instruction = shown.study()->waves().instructionAt(time, lane);
                         instruction ? shown.focusOnInstruction(*instruction) : shown.clearFocus();
                     });
    plot();
    return view;
}

}  // namespace hone
