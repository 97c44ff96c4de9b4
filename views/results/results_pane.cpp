#include "views/results/results_pane.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

#include "core/analysis/filter.h"
#include "core/base/text.h"
#include "views/common/plain_text.h"
#include "views/results/results_view.h"

namespace hone {

ResultsPane::ResultsPane(ShownRun& shown) {
    setWindowTitle(tr("Results"));
    auto* filter = new QLineEdit;
    filter->setAccessibleName(tr("Filter"));
    filter->setPlaceholderText(tr("Filter, such as: status == 'ok' and time_ms < 2"));
    filter->setClearButtonEnabled(true);
    QLabel* count = makePlainLabel();
    count->setAccessibleName(tr("Number of results"));
    count->setContentsMargins(2, 0, 6, 0);
    QLabel* fault = makePlainLabel();
    fault->setAccessibleName(tr("Fault in the filter"));
    fault->setWordWrap(true);
    fault->setContentsMargins(4, 0, 4, 0);
    fault->hide();

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(3);
    layout->addWidget(filter, 0, 0);
    layout->addWidget(count, 0, 1);
    layout->addWidget(fault, 1, 0, 1, 2);
    layout->addWidget(new ResultsView(shown), 2, 0, 1, 2);

    const auto recount = [count, &shown] {
        const Dataset& results = shown.data();
        const std::size_t all = results.table.size();
        count->setText(results.hidden.empty()
                           ? tr("%L1 in all").arg(all)
                           : tr("%L1 of %L2").arg(all - results.hidden.size()).arg(all));
    };
    connect(filter, &QLineEdit::textChanged, &shown, &ShownRun::setFilter);
    connect(&shown, &ShownRun::resultsChanged, this, recount);
    connect(&shown, &ShownRun::runChanged, this, [filter, recount, &shown] {
        filter->clear();
        const std::string names = join(filterNames(shown.data().table.run()), "\n");
        filter->setToolTip(asTooltip(tr("A filter can use:\n") + QString::fromStdString(names)));
        recount();
    });
    connect(&shown, &ShownRun::filterJudged, fault, [fault](const QString& message) {
        fault->setText(message);
        fault->setVisible(!message.isEmpty());
    });
}

}  // namespace hone
