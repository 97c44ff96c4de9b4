#include <Qsci/qscilexer.h>

#include "app/gui/examples.h"
#include "tests/app/gui/workbench.h"
#include "views/forms/project_forms.h"

using namespace hone;
using namespace hone::test;

namespace {

bool hasLabelWith(const QWidget& parent, const QString& part) {
    return eventually([&] {
        return std::ranges::any_of(parent.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(part);
        });
    });
}

}  // namespace

TEST_CASE("the examples are those that the devices can run") {
    const auto projectsFor = [](const DeviceInfo& device) {
        std::vector<std::string> names;
        for (const Example& example : examplesFor({{device}}))
            names.push_back(example.project.stem().stem());
        return join(names, " ");
    };
    using Catch::Contains;
    CHECK(projectsFor({.api = Api::Hip}) == "portable_gemm portable_reduction");
    CHECK_THAT(projectsFor({.api = Api::OpenCl}),
               Contains("stencil-opencl") && !Contains("precision"));
    CHECK_THAT(projectsFor({.target = "sm_80"}), Contains("precision") && !Contains("tma"));
    CHECK_THAT(projectsFor({.target = "sm_90"}), Contains("tma") && !Contains("opencl"));
    CHECK_THAT(projectsFor({.api = Api::Host}), Contains("transpose") && !Contains("gemm"));
}

TEST_CASE_METHOD(Workbench, "a portable kernel compiles for a target that is typed or chosen") {
    showAndActivate(window);
    window.open(
        copyExample(resourceFolder() / "examples/portable_reduction/portable_reduction.hone.toml",
                    folder.path()));
    REQUIRE(eventually([&] { return button("Run").isEnabled(); }));
    bringForward("compiled");
    trigger("Compile as You Type");
    auto& target = child<QComboBox>(window, "Compile for");
    CHECK(target.findText("gfx942") > 0);
    const auto enter = [&](const QString& text) {
        target.clearEditText();
        QTest::keyClicks(&target, text);
        QTest::keyClick(&target, Qt::Key_Return);
    };
    enter("sm_87");
    REQUIRE(hasLabelWith(window, "Target: sm_87"));
    CHECK(child<QLabel>(window, "Resources").text().contains("registers"));
    CHECK(child<QPlainTextEdit>(window, "Assembly").toPlainText().contains(".target sm_87"));
    QTest::keyClick(&target, Qt::Key_Down);
    CHECK(hasLabelWith(window, "Target: sm_80"));
    enter("abacus");
    CHECK(hasLabelWith(window, "'abacus' is not a device"));
}

TEST_CASE_METHOD(Workbench, "Fortran is highlighted as Fortran, and gets no proposal") {
    showAndActivate(window);
    window.open(copyExample(resourceFolder() / "examples/fortran/jacobi.hone.toml", folder.path()));
    REQUIRE(eventually([&] { return button("Run").isEnabled(); }));
    CHECK(QString(editor().lexer()->language()) == "Fortran");
    window.open(editor().file());
    CHECK(hasLabelWith(window, "this is Fortran"));
}

TEST_CASE_METHOD(Workbench, "a generator runs only once its project is trusted") {
    std::string kernel = twiceProject("[0]");
    const std::string source = R"(source = "twice.cl")";
    kernel.replace(kernel.find(source), source.size(),
                   "language = 'opencl'\ngenerator = ['sh', '-c', 'touch ran; cat twice.cl']");
    open(kernel);
    bringForward("compiled");
    tabs.setCurrentIndex(0);
    REQUIRE(hasLabelWith(window, "2 valid configurations of 2"));
    CHECK(hasLabelWith(window, "That runs its generator"));
    for (const QLabel* label : child<ProjectForms>(window).findChildren<QLabel*>())
        CHECK_FALSE(label->text().contains("mending"));
    CHECK_FALSE(exists(folder.path() / "ran"));

    trigger("Compile as You Type");
    CHECK(eventually([&] { return exists(folder.path() / "ran"); }));

    tabs.setCurrentIndex(1);
    editor().setText(editor().text().replace("touch ran", "touch typed"));
    REQUIRE(hasLabelWith(window, "Save the project to run its generator"));
    CHECK_FALSE(exists(folder.path() / "typed"));
    tabs.saveAll();
    CHECK(eventually([&] { return exists(folder.path() / "typed"); }));
}

TEST_CASE_METHOD(Workbench, "a variant has no forms, and its run shows steps and errors") {
    open(twiceProject("[0]") +
         "errors = true\nvariants.again.steps = [{ repeat = 3, steps = [{ entry = 'twice' }] }, { "
         "entry = 'twice' }]\n");
    tabs.setCurrentIndex(0);
    CHECK(hasLabelWith(window, "twice/again is a variant"));
    press("Run");
    CHECK(countAmong(2, "ok") == 2);
    CHECK(detailsShow("3 ×"));

    bringForward("error");
    const auto& plot = child<PlotView>(*window.findChild<QDockWidget*>("error"));
    REQUIRE(eventually([&] { return !plot.figure().series.empty(); }));
    CHECK(plot.figure().x.label == "Normalised RMS error");
    CHECK(plot.figure().series.front().marks.size() == 2);
}
