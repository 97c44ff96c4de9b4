#include "views/results/results_view.h"

#include <QAbstractItemModelTester>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>

#include "tests/qt/driving.h"
#include "tests/support/results.h"
#include "views/results/results_pane.h"

using namespace hone;
using namespace hone::test;

namespace {

struct ShownTable {
    ShownRun shown;
    ResultsView view{shown};
    QAbstractItemModelTester tester{view.model(),
                                    QAbstractItemModelTester::FailureReportingMode::Fatal};

    ShownTable() {
        view.resize(800, 300);
        showAndActivate(view);
        shown.show(madeUpTable({3, NAN, 1}), {});
        REQUIRE(lists("3 1 2"));
    }

    /// Waits for these results, by their numbers, from the top.
    [[nodiscard]] bool lists(const QString& numbers) const {
        return eventually([&] { return columnTexts(*view.model(), 0).join(' ') == numbers; });
    }
};

}  // namespace

TEST_CASE_METHOD(ShownTable, "the table starts best first and hides metrics that no result has") {
    CHECK(columnTexts(*view.model(), 2) == QStringList{"1.000 ms", "3.000 ms", ""});
    QStringList headings;
    for (int column = 0; column < view.model()->columnCount(); ++column) {
        if (view.isColumnHidden(column)) continue;
        headings << view.model()->headerData(column, Qt::Horizontal).toString();
    }
    CHECK(headings.join(',') == "#,Status,Time,block,layout,Bandwidth,Registers,Remarks");
}

TEST_CASE_METHOD(ShownTable, "a click on a heading sorts, and new results keep to that order") {
    QHeaderView& header = *view.horizontalHeader();
    const QPoint block(header.sectionViewportPosition(6) + header.sectionSize(6) / 2, 5);
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, block);
    CHECK(lists("2 3 1"));
    CHECK(shown.data().selection.empty());
    shown.update(madeUpTable({3, NAN, 1, 2, 2}));
    CHECK(lists("2 5 3 1 4"));
}

TEST_CASE_METHOD(ShownTable, "the selection is shared, and stays on its result as lines move") {
    clickLine(view, 0);
    clickLine(view, 2, Qt::ControlModifier);
    CHECK(shown.data().selection.rows() == std::vector<Row>{1, 2});
    CHECK(shown.data().current == Row{1});
    clickLine(view, 2, Qt::ControlModifier);
    CHECK(shown.data().current == Row{2});

    shown.select({0}, 0);
    CHECK(view.selectionModel()->isRowSelected(1));
    shown.update(madeUpTable({3, NAN, 1, 2}));
    REQUIRE(lists("3 4 1 2"));
    CHECK(view.selectionModel()->selectedRows() == QModelIndexList{view.model()->index(2, 0)});

    QTest::keyClick(&view, Qt::Key_Up);
    CHECK(shown.data().selection.rows() == std::vector<Row>{3});
    CHECK(shown.data().current == Row{3});

    shown.show(ResultTable(), {});
    CHECK(lists(""));
    CHECK(shown.data().selection.empty());
}

TEST_CASE("a filter narrows the table as it is typed, and a fault in it is explained") {
    ShownRun shown;
    ResultsPane pane(shown);
    QAbstractItemModel& model = *child<ResultsView>(pane).model();
    const QAbstractItemModelTester tester(&model,
                                          QAbstractItemModelTester::FailureReportingMode::Fatal);
    showAndActivate(pane);
    shown.show(madeUpTable({3, NAN, 1}), {});
    REQUIRE(eventually([&] { return model.rowCount() == 3; }));
    clickLine(child<ResultsView>(pane), 2);

    auto& filter = child<QLineEdit>(pane);
    QTest::keyClicks(&filter, "time_ms < 2.5");
    REQUIRE(eventually([&] { return columnTexts(model, 0) == QStringList{"3"}; }));
    CHECK(shown.data().selection.rows() == std::vector<Row>{1});
    shown.update(madeUpTable({3, NAN, 1, 2, 9}));
    REQUIRE(eventually([&] { return columnTexts(model, 0) == QStringList{"3", "4"}; }));
    CHECK(child<QLabel>(pane, "Number of results").text() == "2 of 5");

    QTest::keyClicks(&filter, " and blokc");
    REQUIRE(eventually([&] { return model.rowCount() == 5; }));
    CHECK(child<QLabel>(pane, "Fault in the filter").text().contains("did you mean 'block'"));
}
