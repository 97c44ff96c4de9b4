#include <fmt/core.h>

#include <QCheckBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>

#include "app/gui/dialog_entries.h"
#include "app/gui/live_compiler.h"
#include "app/gui/main_window.h"
#include "app/gui/project_page.h"
#include "app/gui/tune_job.h"
#include "core/share/pack.h"
#include "core/share/restore.h"
#include "views/common/file_choice.h"
#include "views/common/form_dialog.h"

namespace hone {

void MainWindow::addSharingActions(QMenu& menu) {
    const QStringList databases{tr("Results and packs (*.db)"), tr("All files (*)")};
    menu.addAction(tr("&Merge Databases…"), this, [this, databases] {
        chooseFilesToOpen(this, tr("Merge Results From"), databases,
                          std::bind_front(&MainWindow::mergeFrom, this));
    });
    QAction* restoreRun = menu.addAction(tr("Restore This R&un's Project…"), this, [this] {
        restore(m_shown.data().database, m_shown.data().table.run().id);
    });
    QAction* pack = menu.addAction(tr("&Pack the Project…"), this, &MainWindow::packOpenProject);
    menu.addAction(tr("Open a Pac&k…"), this, [this, databases] {
        chooseFileToOpen(this, tr("Open a Pack"), databases, {},
                         [this](const std::filesystem::path& file) { restore(file, {}); });
    });
    const auto enable = [this, restoreRun, pack] {
        restoreRun->setEnabled(!m_shown.data().table.run().uuid.empty());
        pack->setEnabled(m_project.isOpen());
    };
    connect(&m_shown, &ShownRun::runChanged, this, enable);
    connect(&m_project, &OpenProject::changed, this, enable);
    enable();
}

void MainWindow::mergeFrom(const std::vector<std::filesystem::path>& sources) {
    const auto showMerged = [this](const std::filesystem::path& database) {
        if (!m_project.isOpen() || database != defaultDatabase(m_project.reading().file))
            return openDatabase({database});
        // A run under way stays in view.
        m_queue.find<TuneJob>(&QueuedJob::isUnderWay) != nullptr ? emit m_shown.otherRunChanged()
                                                                 : showLatestRun();
    };
    const std::filesystem::path folder = sources.front().parent_path();
    const std::filesystem::path& shown = m_shown.data().database;
    auto* dialog = new FormDialog(this, tr("Merge Databases"), tr("Merge"));
    QLineEdit* into = dialog->add(
        tr("&Into"),
        new QLineEdit(QString::fromStdString(shown.empty() ? folder / "merged.hone.db" : shown)));
    dialog->addRemark(
        tr("It gets what it lacks, and is made if need be. The others stay as they are."));
    dialog->ask([=, this] {
        queueTask(tr("Merge"), [=, database = databaseEntered(*into, folder)](Control& control) {
            const MergeReport report =
                mergeDatabases(sources, database, [&] { return control.stopped(); });
            return TaskJob::Done{
                fmt::format("Merged into {}: {}.", database.string(), describeMerge(report)),
                std::bind_front(showMerged, database)};
        });
    });
}

void MainWindow::restore(const std::filesystem::path& database, std::optional<std::int64_t> run) {
    // Never a name from within the database, which may be anyone's.
    const std::string name =
        QFileInfo(database).baseName().toStdString() + (run ? fmt::format("-run-{}", *run) : "");
    const auto write = [=, this](const std::filesystem::path& parent, Control& /*control*/) {
        const Restored restored =
            restoreProject(database, run, unusedFolder(parent, name.empty() ? "pack" : name));
        std::vector<std::string> notes = restored.notes;
        if (restored.run) notes.push_back("To repeat the run exactly: " + repeatCommand(restored));
        return TaskJob::Done{withNotes("Wrote " + restored.project.string(), notes),
                             [this, project = restored.project] { openUntrusted(project); }};
    };
    chooseFolder(this, tr("Write the Project Into"),
                 [this, write](const std::filesystem::path& parent) {
                     queueTask(tr("Restoring a project"), std::bind_front(write, parent));
                 });
}

void MainWindow::packOpenProject() {
    m_projectPage->commitForms();
    if (isWindowModified())
        return reportFailure(tr("A pack holds the saved files. Save your edits first."));
    const std::filesystem::path project = m_project.reading().file;
    const std::filesystem::path folder = project.parent_path();
    auto* dialog = new FormDialog(this, tr("Pack the Project"), tr("Pack"));
    QLineEdit* file = dialog->add(tr("&New file"),
                                  new QLineEdit(QFileInfo(project).path() + "/" +
                                                QFileInfo(project).baseName() + "-pack.hone.db"));
    QLineEdit* extras = dialog->add(tr("&Further files"), new QLineEdit);
    extras->setPlaceholderText(tr("Such as what a generator imports, between commas"));
    QCheckBox* results = dialog->add(tr("With &results"), new QCheckBox);
    results->setChecked(true);
    dialog->ask([=, this] {
        PackOptions options{.results = results->isChecked()};
        for (const std::string& extra : itemsBetweenCommas(*extras))
            options.extras.push_back(folder / extra);
        queueTask(
            tr("Packing"), [=, output = databaseEntered(*file, folder)](Control& /*control*/) {
                const Packed packed = packProject(project, output, options);
                return TaskJob::Done{withNotes(
                    fmt::format("Packed {} into {}.", join(packed.files, ", "), output.string()),
                    packed.notes)};
            });
    });
}

void MainWindow::openUntrusted(const std::filesystem::path& project) {
    LiveCompiler::distrust(project);
    leaveProject([this, project] { m_project.open(project); });
}

}  // namespace hone
