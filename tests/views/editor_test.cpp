#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include "core/base/files.h"
#include "tests/qt/driving.h"
#include "tests/support/environment.h"
#include "views/editor/code_editor.h"
#include "views/editor/drafts.h"
#include "views/editor/editor_tabs.h"
#include "views/editor/find_bar.h"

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

TEST_CASE_METHOD(EditedFile, "unsaved edits come back after a crash, until they are saved") {
    CodeEditor& editor = open("one");
    QTest::keyClicks(&editor, "my ");
    REQUIRE(eventually([&] { return readDraft(editor.file()) == "my one"; }));

    EditorTabs later;
    later.add(editor.file(), "one");
    CHECK(later.unsaved().at(editor.file()) == "my one");
    CHECK(readFile(editor.file()) == "one");
    later.saveAll();
    CHECK_FALSE(readDraft(editor.file()));
}

TEST_CASE_METHOD(EditedFile, "text is found round the end, and replaced as one step") {
    const std::string original = "é tile; Tile; tiles;";
    CodeEditor& editor = open(original);
    FindBar bar(tabs);
    bar.open();
    auto& sought = child<QLineEdit>(bar, "Find");
    const auto foundAt = [&] { return editor.SendScintilla(CodeEditor::SCI_GETSELECTIONSTART); };
    QTest::keyClicks(&sought, "tile");
    CHECK(foundAt() == 3);
    bar.findPrevious();
    CHECK(foundAt() == 15);
    QTest::keyClick(&sought, Qt::Key_Return);
    CHECK(foundAt() == 3);

    auto& replacement = child<QLineEdit>(bar, "Replace with");
    QTest::keyClicks(&replacement, "tile_x");
    for (QAbstractButton* button : bar.findChildren<QAbstractButton*>()) {
        if (button->text() == "Words") button->click();
    }
    for (QAbstractButton* button : bar.findChildren<QAbstractButton*>()) {
        if (button->text() == "All") button->click();
    }
    CHECK(editor.content() == "é tile_x; tile_x; tiles;");
    editor.undo();
    CHECK(editor.content() == original);

    bar.findNext();
    QTest::keyClick(&replacement, Qt::Key_Return);
    CHECK(editor.text().count("tile_x") == 1);
    QTest::keyClicks(&sought, "?");
    CHECK(child<QLabel>(bar).text() == "Not found");
}
