#include <QClipboard>

#include "tests/app/gui/workbench.h"
#include "views/common/link_list.h"
#include "views/editor/drafts.h"
#include "views/history/stored_sources.h"

using namespace hone;
using namespace hone::test;

TEST_CASE_METHOD(Workbench, "an example opens as a copy, which then is a recent project") {
    showAndActivate(window);
    const auto& found = child<QLabel>(window, "Devices found");
    REQUIRE(eventually([&] { return found.text().contains("opencl:0"); }));
    auto& examples = child<LinkList>(window, "Examples");
    REQUIRE(eventually([&] { return examples.count() > 0; }));
    folder.write("stencil/stencil.cl", "// mine");
    folder.write("stencil/stencil.cu", "// mine");
    clickLine(examples, examples.row(examples.findItems("stencil", Qt::MatchStartsWith).at(0)));
    choosePath(folder.path());
    REQUIRE(eventually([&] { return button("Run").isEnabled(); }));
    CHECK(editor().file().parent_path() == folder.path() / "stencil");
    CHECK(readFile(folder.path() / "stencil/stencil.cu") == "// mine");

    QTest::keyClick(&window, Qt::Key_W, Qt::ControlModifier);
    auto& recent = child<LinkList>(window, "Recent");
    REQUIRE(recent.isVisible());
    REQUIRE(recent.count() == 1);
    recent.setCurrentRow(0);
    QTest::keyClick(&recent, Qt::Key_Return);
    CHECK(eventually([&] { return tabs.isVisible(); }));
}

TEST_CASE_METHOD(Workbench, "a dropped database shows its results, sources and winner alone") {
    open(twiceProject("range(2)"));
    press("Run");
    awaitEnd();
    drop(defaultDatabase(project));
    auto& sources = child<StoredSources>(window);
    REQUIRE(eventually([&] { return sources.count() == 2; }));
    CHECK(qobject_cast<CodeEditor*>(sources.currentWidget())->content() == twiceSource);
    CHECK(countAmong(4, "ok") == 2);
    CHECK_FALSE(button("Run").isEnabled());
    REQUIRE(detailsShow("mode=0"));

    QTest::keyClick(&window, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(eventually(
        [] { return QGuiApplication::clipboard()->text().endsWith("#define mode 0\n"); }));

    drop(folder.write("other.db", "not a database at all, but long enough to be taken for one"));
    CHECK(eventually([&] { return messages().find("other.db") != std::string::npos; }));
    CHECK(results.rowCount() == 4);
    drop(project);
    CHECK(eventually([&] { return button("Run").isEnabled(); }));
}

TEST_CASE_METHOD(Workbench, "a project compiles as it is typed, but only once it is trusted") {
    open(twiceProject("[0]"), std::string("oops") + twiceSource);
    bringForward("compiled");
    CHECK(child<QLabel>(window, "Compiled configuration").text().contains("trusted"));
    CHECK(editor().annotation(0).isEmpty());

    trigger("Compile as You Type");
    REQUIRE(eventually([&] { return editor().annotation(0).contains("oops"); }));
    const auto& verdict = child<QLabel>(window, "Resources");
    CHECK(verdict.text() == "It does not compile");
    QTest::keyClicks(&editor(), "//");
    REQUIRE(eventually([&] { return verdict.text() != "It does not compile"; }));
    CHECK(editor().annotation(0).isEmpty());
    CHECK_FALSE(exists(defaultDatabase(project)));
}

TEST_CASE_METHOD(Workbench, "a CUDA kernel shows its PTX, resources and errors without a GPU") {
    folder.write("fill.cu", "\n__global__ void fill(float* out) { out[threadIdx.x] = 1; }\n");
    open(R"([kernel.fill]
source = "fill.cu"
problem_size = [64]
arguments = [{ name = "out", type = "float32", size = 64, access = "write", expect = "1" }]
parameters = { block_size_x = [64] }
)");
    trigger("Compile as You Type");
    const auto& assembly = child<QPlainTextEdit>(window, "Assembly");
    const auto& reason = child<QLabel>(window, "Compiled configuration");
    REQUIRE(eventually([&] { return reason.text() != "Compiling…"; }));
    if (reason.text().contains("NVRTC")) return reportSkip(reason.text().toStdString());
    CHECK(assembly.toPlainText().contains(".entry"));
    CHECK_THAT(child<QLabel>(window, "Resources").text().toStdString(),
               Catch::Contains("registers") && Catch::Contains("occupancy"));

    QTest::keyClicks(&editor(), "int a = absent;");
    REQUIRE(eventually([&] { return editor().annotation(0).contains("absent"); }));
    tabs.setCurrentIndex(0);
    QTest::keyClick(&window, Qt::Key_F8);
    CHECK(tabs.currentEditor() == tabs.editorOf(folder.path() / "fill.cu"));
}

TEST_CASE_METHOD(Workbench, "edits that were given up do not come back") {
    open(twiceProject("[0]"));
    QTest::keyClicks(&editor(), "// mine");
    const std::filesystem::path source = editor().file();
    REQUIRE(eventually([&] { return readDraft(source).has_value(); }));
    window.close();
    answer(QMessageBox::Discard);
    REQUIRE(eventually([&] { return !window.isVisible(); }));
    CHECK_FALSE(readDraft(source));
    CHECK(readFile(source) == twiceSource);
}
