#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QShortcut>
#include <QToolButton>

#include "core/base/files.h"
#include "tests/qt/driving.h"
#include "tests/support/environment.h"
#include "views/forms/new_project_dialog.h"
#include "views/forms/project_forms.h"

using namespace hone;
using namespace hone::test;

namespace {

bool showsText(const QWidget& parent, const QString& part) {
    return std::ranges::any_of(parent.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(part);
    });
}

QLineEdit& typeInto(const QWidget& parent, const QString& name, const QString& text) {
    auto& edit = child<QLineEdit>(parent, name);
    edit.setFocus();
    QTest::keySequence(&edit, QKeySequence::SelectAll);
    QTest::keyClick(&edit, Qt::Key_Backspace);
    QTest::keyClicks(&edit, text);
    return edit;
}

/// The forms, with a string in the place of the editor.
struct FormsOnText {
    const std::filesystem::path file =
        sourceFolder() / "resources/examples/stencil/stencil.hone.toml";
    const std::string original = "# größe\n" + readFile(file);
    std::string text = original;
    int edits = 0;
    ProjectForms forms;

    FormsOnText() {
        QObject::connect(&forms, &ProjectForms::edited, &forms,
                         [this](std::size_t offset, std::size_t length, const std::string& with) {
                             ++edits;
                             forms.showDocument(file, text.erase(offset, length), {});
                             forms.showDocument(file, text.insert(offset, with), {});
                         });
        forms.resize(450, 600);
        forms.showDocument(file, text, {});
        showAndActivate(forms);
        REQUIRE(eventually([&] { return showsText(forms, "valid configurations of 2,016"); }));
    }

    void enter(const QString& name, const QString& typed) {
        QTest::keyClick(&typeInto(forms, name, typed), Qt::Key_Return);
    }
    void click(const QString& name) {
        QTest::mouseClick(&child<QToolButton>(forms, name), Qt::LeftButton);
    }
    [[nodiscard]] std::string originalWith(const std::string& from, const std::string& to) const {
        return std::string(original).replace(original.find(from), from.size(), to);
    }
};

}  // namespace

TEST_CASE_METHOD(FormsOnText, "a changed value is one small edit, and the count follows") {
    enter("Values of parameter vector_width", "1");
    CHECK(text == originalWith("vector_width = [1, 2, 4]", "vector_width = [1]"));
    CHECK(edits == 1);
    CHECK(eventually([&] { return showsText(forms, "of 672"); }));
}

TEST_CASE_METHOD(FormsOnText, "a fault shows at its field until it is mended") {
    auto& size = child<QLineEdit>(forms, "Size of argument u");
    enter("Size of argument u", "widht");
    REQUIRE(eventually([&] { return showsText(forms, "did you mean 'width'"); }));
    CHECK(size.accessibleDescription().contains("widht"));
    CHECK(child<QLineEdit>(forms, "Fill of argument u").accessibleDescription().isEmpty());
    enter("Size of argument u", "width * height");
    CHECK(eventually([&] { return !showsText(forms, "did you mean"); }));
    CHECK(text == original);
}

TEST_CASE_METHOD(FormsOnText, "a change of the text keeps the focus, the view and what is typed") {
    QScrollBar& bar = *child<QScrollArea>(forms).verticalScrollBar();
    REQUIRE(eventually([&] { return bar.maximum() > 60; }));
    bar.setValue(60);
    QLineEdit& edit = typeInto(forms, "Name of parameter rows", "lin");
    forms.showDocument(file, text = originalWith("width = 4096", "width = 512"), {});
    CHECK(eventually(
        [&] { return child<QLineEdit>(forms, "Value of constant width").text() == "512"; }));
    CHECK(edit.hasFocus());
    CHECK(bar.value() == 60);
    QTest::keyClicks(&edit, "es");
    QTest::keyClick(&edit, Qt::Key_Tab);
    CHECK_THAT(text, Catch::Contains("\"block_size_y * lines\""));
    CHECK(child<QLineEdit>(forms, "Values of parameter lines").hasFocus());
}

TEST_CASE_METHOD(FormsOnText, "a shortcut sees what has been typed") {
    std::string saved;
    QShortcut save(QKeySequence::Save, &forms);
    QObject::connect(&save, &QShortcut::activated, [&] { saved = text; });
    QTest::keySequence(&typeInto(forms, "Value of constant height", "64"), QKeySequence::Save);
    CHECK(saved == originalWith("height = 4096", "height = 64"));
}

TEST_CASE_METHOD(FormsOnText, "a pause hands over a half-typed list, and undo is the window's") {
    QShortcut undo(QKeySequence::Undo, &forms);
    QObject::connect(&undo, &QShortcut::activated,
                     [&] { forms.showDocument(file, text = original, {}); });
    QLineEdit& edit = typeInto(forms, "Values of parameter vector_width", "1,2,");
    REQUIRE(eventually([&] { return edits == 1; }));
    CHECK(edit.text() == "1,2,");
    QTest::keySequence(&edit, QKeySequence::Undo);
    CHECK(eventually([&] { return edit.text() == "1, 2, 4"; }));
    CHECK(text == original);
}

TEST_CASE_METHOD(FormsOnText, "entries are added, typed over and removed") {
    click("Add constraint");
    QTest::keyClicks(QApplication::focusWidget(), "rows < 8");
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    CHECK(text == originalWith("unroll_rows\",\n", "unroll_rows\",\n  \"rows < 8\",\n"));
    click("Remove constraint 4");
    CHECK(text == original);
    CHECK(child<QToolButton>(forms, "Add constraint").hasFocus());

    enter("Name of parameter rows", "width");
    CHECK(showsText(forms, "is taken"));
    CHECK(text == original);
}

TEST_CASE_METHOD(FormsOnText, "choices and flags work by keyboard") {
    click("More about parameter rows");
    QTest::keyClick(&child<QCheckBox>(forms, "Changes the problem of parameter rows"),
                    Qt::Key_Space);
    CHECK_THAT(text, Catch::Contains("16], changes_problem = true }"));
    click("Budget");
    auto& strategy = child<QComboBox>(forms, "Strategy");
    const QAbstractItemModelTester tester(strategy.model(),
                                          QAbstractItemModelTester::FailureReportingMode::Fatal);
    QTest::keyClicks(&strategy, "r");
    enter("Configurations", "20");
    CHECK_THAT(text, Catch::Contains("search = { strategy = \"random\", budget = 20 }"));
}

TEST_CASE_METHOD(FormsOnText, "options and steps are lists of words") {
    click("Compiling");
    enter("Options", R"(-O3, "-Xptxas=-v,-O2")");
    CHECK_THAT(text, Catch::Contains(R"(options = ["-O3", "-Xptxas=-v,-O2"])"));
    click("Add step");
    enter("Arguments of step 1", "u, int32(max(width, 1))");
    CHECK_THAT(text, Catch::Contains(R"-(arguments = ["u", "int32(max(width, 1))"] })-"));
    click("Remove step 1");
    CHECK_THAT(text, !Catch::Contains("steps"));
}

TEST_CASE_METHOD(FormsOnText, "what has no forms is explained") {
    forms.showDocument(file, "format = 1\n[kernel", {});
    CHECK(eventually([&] { return showsText(forms, "Line 2: not valid TOML"); }));
    forms.showDocument("a.json", "{}", {});
    CHECK(eventually([&] { return showsText(forms, "T1 file"); }));
}

TEST_CASE("the dialog writes the chosen kernel's project, with the user's changes") {
    TempFolder folder;
    folder.write("two.hone.toml", "mine");
    const auto source = folder.write("two.cl", R"(#define BLOCK 64
        kernel void picture(image2d_t image) {}
        kernel void fill(global int* out, int n) { out[get_group_id(0) * BLOCK + get_local_id(0)] = n; }
    )");
    NewProjectDialog dialog(source);
    showAndActivate(dialog);
    REQUIRE(eventually([&] { return showsText(dialog, "image2d_t"); }));
    QTest::keyClick(&child<QComboBox>(dialog, "Kernel"), Qt::Key_Down);
    REQUIRE(eventually([&] { return showsText(dialog, "1 valid configuration"); }));
    QTest::keyClick(&child<QCheckBox>(dialog, "Guard macros"), Qt::Key_Space);
    REQUIRE(eventually([&] { return showsText(dialog, "6 valid configurations"); }));

    QTest::keyClick(&typeInto(dialog, "Project file", "two"), Qt::Key_Return);
    CHECK(showsText(dialog, "exists already"));
    CHECK(readFile(source).starts_with("#define"));
    typeInto(dialog, "Project file", "fill");
    QTest::keyClick(&typeInto(dialog, "Value of constant n", "8192"), Qt::Key_Return);
    REQUIRE(dialog.result() == QDialog::Accepted);
    CHECK(loadKernel(dialog.project()).constants.at("n").number() == 8192);
    CHECK(readFile(source).starts_with("#ifndef BLOCK"));
    CHECK(readFile(folder.path() / "two.hone.toml") == "mine");
}

TEST_CASE("Enter alone creates the project, even before it is shown") {
    TempFolder folder;
    NewProjectDialog dialog(
        folder.write("k.cu", "__global__ void k(int* out) { out[threadIdx.x] = 1; }"));
    dialog.show();
    QTest::keyClick(&dialog, Qt::Key_Return);
    REQUIRE(eventually([&] { return dialog.result() == QDialog::Accepted; }));
    CHECK(dialog.project() == folder.path() / "k.hone.toml");
}
