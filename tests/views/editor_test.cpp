#include <QMessageBox>
#include <QPushButton>

#include "core/base/files.h"
#include "tests/qt/driving.h"
#include "tests/support/environment.h"
#include "views/editor/code_editor.h"
#include "views/editor/editor_tabs.h"

using namespace hone;
using namespace hone::test;

namespace {

struct EditedFile {
    TempFolder folder;
    EditorTabs tabs;

    CodeEditor& open(const std::string& content) {
        const std::filesystem::path file = folder.write("a&b.cu", content);
        tabs.add(file, content);
        showAndActivate(tabs);
        return *tabs.editorOf(file);
    }
};

}  // namespace

TEST_CASE_METHOD(EditedFile, "saving changes only what was typed") {
    const std::string original = "// caf\xe9, not UTF-8\r\nint a;\r\n";
    CodeEditor& editor = open(original);
    CHECK(tabs.unsaved().empty());
    CHECK_FALSE(editor.isUndoAvailable());

    QTest::keyClicks(&editor, "int b;");
    QTest::keyClick(&editor, Qt::Key_Return);
    CHECK(tabs.tabText(0) == "a&&b.cu*");
    CHECK(tabs.unsaved().at(editor.file()) == "int b;\r\n" + original);

    tabs.saveAll();
    CHECK(readFile(editor.file()) == "int b;\r\n" + original);
    CHECK(tabs.unsaved().empty());
}

TEST_CASE_METHOD(EditedFile, "a file that changes on disk is read again, but never over edits") {
    CodeEditor& editor = open("one");
    writeFile(editor.file(), "two");
    REQUIRE(eventually([&] { return editor.content() == "two"; }));
    CHECK(tabs.unsaved().empty());

    QTest::keyClicks(&editor, "my ");
    writeFile(editor.file(), "three");
    REQUIRE(eventually([&] { return tabs.findChild<QMessageBox*>() != nullptr; }));
    CHECK(editor.content() == "my two");
    for (QAbstractButton* button : child<QMessageBox>(tabs).buttons()) {
        if (button->text() == "Reload") QTest::mouseClick(button, Qt::LeftButton);
    }
    CHECK(editor.content() == "three");
    editor.undo();
    CHECK(editor.content() == "my two");
}
