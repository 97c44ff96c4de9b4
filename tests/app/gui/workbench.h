#pragma once

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

#include "app/gui/main_window.h"
#include "core/base/files.h"
#include "core/store/store.h"
#include "tests/qt/driving.h"
#include "tests/support/environment.h"
#include "views/editor/code_editor.h"
#include "views/editor/editor_tabs.h"
#include "views/plot/convergence_view.h"
#include "views/results/detail_view.h"
#include "views/results/results_view.h"

namespace hone::test {

inline constexpr const char* twiceSource = R"(
__kernel void twice(__global float* out, __global const float* x) {
    const int i = get_global_id(0);
    out[i] = (mode == 1 ? 3 : 2) * x[i];
}
)";

/// Mode 1 gives wrong answers.
inline std::string twiceProject(const std::string& modes, const std::string& kernel = "twice") {
    return "[kernel." + kernel + R"(]
source = "twice.cl"
entry = "twice"
problem_size = [4096]
arguments = [
  { name = "out", type = "float32", size = 4096, access = "write", expect = "2 * x[i]" },
  { name = "x", type = "float32", size = 4096, fill = "random" },
]
parameters = { block_size_x = [32, 64], mode = ")" +
           modes + "\" }\n";
}

/// So many that a run lasts until it is stopped.
inline constexpr const char* endlessModes = "range(2, 50000)";

struct Workbench {
    TempFolder folder;
    std::filesystem::path project = folder.path() / "twice.hone.toml";
    MainWindow window;
    EditorTabs& tabs = child<EditorTabs>(window);
    ResultsView& table = child<ResultsView>(window);
    QAbstractItemModel& results = *table.model();
    QAbstractItemModelTester tester{&results,
                                    QAbstractItemModelTester::FailureReportingMode::Fatal};

    void open(const std::string& kernels, const std::string& source = twiceSource) {
        folder.write("twice.cl", source);
        writeFile(project, "format = 1\n" + kernels);
        showAndActivate(window);
        window.open(project);
        REQUIRE(eventually([&] { return button("Run").isEnabled(); }));
    }

    [[nodiscard]] QToolButton& button(const QString& text) const {
        for (QToolButton* each : window.findChildren<QToolButton*>()) {
            if (each->text() == text) return *each;
        }
        throw std::logic_error("no such button");
    }

    void press(const QString& text) const {
        REQUIRE(button(text).isEnabled());
        QTest::mouseClick(&button(text), Qt::LeftButton);
    }

    void bringForward(const char* name) const {
        auto* dock = window.findChild<QDockWidget*>(name);
        dock->isHidden() ? dock->toggleViewAction()->trigger() : dock->raise();
    }

    void trigger(const QString& text) const {
        for (const QMenu* menu : window.findChildren<QMenu*>()) {
            for (QAction* action : menu->actions()) {
                if (action->text().remove('&') == text && action->isEnabled())
                    return action->trigger();
            }
        }
        FAIL("no enabled action is called " << text.toStdString());
    }

    /// Enters a path into the file dialog that is open.
    void choosePath(const std::filesystem::path& path) {
        auto& dialog = child<QFileDialog>(window);
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(QString::fromStdString(path));
        QTest::keyClick(name, Qt::Key_Return);
        REQUIRE(eventually([&] { return window.findChild<QFileDialog*>() == nullptr; }));
        showAndActivate(window);
    }

    /// Drags it onto the middle of the left half, which is where the editor is.
    void drop(const std::filesystem::path& file) const {
        QMimeData content;
        content.setUrls({QUrl::fromLocalFile(QString::fromStdString(file))});
        const QPoint place(window.width() / 4, window.height() / 2);
        QDragEnterEvent enter(place, Qt::CopyAction, &content, Qt::LeftButton, {});
        QDropEvent release(place, Qt::CopyAction, &content, Qt::LeftButton, {});
        QCoreApplication::sendEvent(window.windowHandle(), &enter);
        QCoreApplication::sendEvent(window.windowHandle(), &release);
    }

    void awaitEnd() const {
        REQUIRE(eventually([&] { return button("Run").isEnabled(); }));
    }

    /// Waits until the table has `lines` lines, and counts those with that status.
    [[nodiscard]] int countAmong(int lines, const QString& status) const {
        INFO(messages());
        REQUIRE(eventually([&] { return results.rowCount() == lines; }));
        return static_cast<int>(columnTexts(results, 1).count(status));
    }

    [[nodiscard]] bool detailsShow(const QString& text) const {
        const auto& details = child<DetailView>(window);
        return eventually([&] { return details.toPlainText().contains(text); });
    }

    [[nodiscard]] std::string messages() const {
        return child<QPlainTextEdit>(window, "Messages").toPlainText().toStdString();
    }

    [[nodiscard]] CodeEditor& editor() const { return *tabs.currentEditor(); }

    void answer(QMessageBox::StandardButton choice) const {
        QTest::mouseClick(child<QMessageBox>(window).button(choice), Qt::LeftButton);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
};

}  // namespace hone::test
