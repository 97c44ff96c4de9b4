#include <QClipboard>

#include "tests/app/gui/workbench.h"
#include "views/forms/new_project_dialog.h"
#include "views/forms/project_forms.h"

using namespace hone;
using namespace hone::test;

namespace {

/// Waits for the field of the forms that shows a text.
QLineEdit& fieldShowing(const ProjectForms& forms, const QString& text) {
    QLineEdit* found = nullptr;
    REQUIRE(eventually([&] {
        for (QLineEdit* field : forms.findChildren<QLineEdit*>()) {
            if (field->text() == text) found = field;
        }
        return found != nullptr;
    }));
    return *found;
}

}  // namespace

TEST_CASE_METHOD(Workbench, "a kernel file becomes a project, a winner and exports") {
    const std::filesystem::path kernel = folder.write("scale.cl", R"(
__kernel void scale(__global float* out, __global const float* x, const int n) {
    const int i = get_global_id(0);
    if (i < n) out[i] = 2 * x[i];
}
)");
    showAndActivate(window);
    QTest::mouseClick(&child<QPushButton>(window, "New Project from a Kernel…"), Qt::LeftButton);
    choosePath(kernel);
    QTest::mouseClick(&child<QPushButton>(child<NewProjectDialog>(window), "Create"),
                      Qt::LeftButton);
    REQUIRE(eventually([&] { return button("Run").isEnabled(); }));
    showAndActivate(window);
    CHECK(exists(folder.path() / "scale.hone.toml"));

    press("Run");
    awaitEnd();
    INFO(messages());
    REQUIRE(eventually([&] { return table.selectionModel()->hasSelection(); }));
    const int tried = results.rowCount();
    CHECK(tried > 1);
    CHECK(countAmong(tried, "ok") == tried);
    const QString winner = results.index(table.currentIndex().row(), 6).data().toString();
    CHECK_THAT(messages(), Catch::Contains("with block_size_x=" + winner.toStdString()));

    trigger("Copy the Selected Result as Defines");
    CHECK(QGuiApplication::clipboard()->text() == "#define block_size_x " + winner + "\n");
    trigger("CSV…");
    choosePath(folder.path() / "run");
    REQUIRE(eventually([&] { return exists(folder.path() / "run.csv"); }));
    CHECK(std::ranges::count(readFile(folder.path() / "run.csv"), '\n') == tried + 1);

    for (QToolButton* each : child<ConvergenceView>(window).findChildren<QToolButton*>()) {
        if (each->text() == "Export…") QTest::mouseClick(each, Qt::LeftButton);
    }
    choosePath(folder.path() / "plot");
    REQUIRE(eventually([&] { return exists(folder.path() / "plot.png"); }));
    CHECK_FALSE(QImage(QString::fromStdString(folder.path() / "plot.png")).isNull());
}

TEST_CASE_METHOD(Workbench, "the forms and the text are one document with one undo stack") {
    open("# é\n" + twiceProject("range(2)"));
    CodeEditor& text = *tabs.editorOf(project);
    const std::string original = text.content();
    auto& forms = child<ProjectForms>(window);
    tabs.setCurrentWidget(&forms);
    QLineEdit& modes = fieldShowing(forms, "range(2)");
    modes.setFocus();
    modes.selectAll();
    QTest::keyClicks(&modes, "range(7)");
    QTest::keyClick(&modes, Qt::Key_S, Qt::ControlModifier);
    std::string changed = original;
    CHECK(readFile(project) == changed.replace(changed.find("range(2)"), 8, "range(7)"));

    QTest::keyClick(&modes, Qt::Key_Z, Qt::ControlModifier);
    CHECK(text.content() == original);
    CHECK(&fieldShowing(forms, "range(2)") == &modes);
    QTest::keyClick(&modes, Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(text.content() == changed);

    QTest::keyClicks(&fieldShowing(forms, "range(7)"), " + [9]");
    window.close();
    answer(QMessageBox::Save);
    CHECK_THAT(readFile(project), Catch::Contains("+ [9]"));
}
