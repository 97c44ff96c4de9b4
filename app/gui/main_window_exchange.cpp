
#include <QMenu>

#include "app/gui/main_window.h"
#include "app/gui/tuner_files.h"
#include "core/analysis/history.h"
#include "core/analysis/profile_study.h"
#include "core/exchange/export.h"
#include "core/exchange/run_selection.h"
#include "core/import/t1_project.h"
#include "views/common/report_file.h"

namespace hone {
namespace {

/// With its baseline, filter and selected result.
Subject subjectOfRun(const ShownRun& shown) {
    const Dataset& results = shown.data();
    Subject subject{results.database, Subject::Kind::Run, results.table.run().id};
    if (results.baseline && results.baseline->table.run().id != subject.id)
        subject.baseline = {std::to_string(results.baseline->table.run().id)};
    subject.filter = shown.filter();
    if (results.current) subject.result = *results.current + 1;
    return subject;
}

Subject subjectOfProfile(const ProfileStudy& study, const std::filesystem::path& database) {
    Subject subject{database, Subject::Kind::Profile, study.profile().id};
    if (study.baseline() != nullptr) subject.baseline = {std::to_string(study.baseline()->id)};
    return subject;
}

}  // namespace

void MainWindow::addExchangeActions(QMenu& menu) {
    menu.addAction(tr("Import Other &Tuners' Results…"), this, [this] {
        chooseFilesToOpen(this, tr("Import Results"),
                          {tr("Caches, T4 and KTT results, and wisdom (*.json *.gz *.wisdom)"),
                           tr("All files (*)")},
                          std::bind_front(&MainWindow::importTunerFiles, this));
    });
    menu.addAction(tr("Con&vert a T1 File…"), this, [this] {
        chooseFileToOpen(this, tr("Convert a T1 File"), {tr("T1 files (*.json *.gz)")}, {},
                         std::bind_front(&MainWindow::convertT1File, this));
    });
}

void MainWindow::addReportActions(QMenu& menu) {
    const auto report = [this](const Subject& subject) {
        chooseReportFile(this, [this, subject](const std::filesystem::path& file) {
            queueTask(tr("Report"), [subject, file](Control& /*control*/) {
                return TaskJob::Done{writeReport(subject, file).toStdString()};
            });
        });
    };
    menu.addSeparator();
    QAction* ofRun = menu.addAction(tr("Report on the R&un…"), this,
                                    [this, report] { report(subjectOfRun(m_shown)); });
    QAction* ofProfile = menu.addAction(tr("Report on the Pro&file…"), this, [this, report] {
        report(subjectOfProfile(*m_profile.study(), m_shown.data().database));
    });
    const auto enable = [this, ofRun, ofProfile] {
        ofRun->setEnabled(!m_shown.data().table.empty());
        ofProfile->setEnabled(m_profile.study() != nullptr);
    };
    connect(&m_shown, &ShownRun::runChanged, this, enable);
    connect(&m_shown, &ShownRun::resultsChanged, this, enable);
    connect(&m_profile, &ShownProfile::changed, this, enable);
    enable();
}

void MainWindow::importTunerFiles(const std::vector<std::filesystem::path>& files) {
    const auto showImported = [this](const std::filesystem::path& database,
                                     const ResultTable& table) {
        const auto turn = [this, database, table] {
            m_loadingRun.cancel();
            m_shown.show(table, database);
            m_resultActions.offerWinner();
        };
        if (database != m_shown.data().database) return showDatabasePage(database, turn);
        showPage(m_behindSuite.first, m_behindSuite.second);
        turn();
    };
    askAboutImport(
        *this, files, m_shown.data().database,
        [this, files, showImported](const std::filesystem::path& database,
                                    const ImportOptions& options) {
            queueTask(tr("Import of results"), [=](Control& /*control*/) {
                const std::vector<ImportedFile> imported = importResults(files, database, options);
                return TaskJob::Done{
                    describeImport(imported, database),
                    std::bind_front(showImported, database,
                                    loadResults(database, imported.back().runs.back().run))};
            });
        });
}

void MainWindow::convertT1File(const std::filesystem::path& file) {
    queueTask(tr("Conversion of %1").arg(QString::fromStdString(file.filename())),
              [this, file](Control& /*control*/) {
                  const ConvertedProject made = convertT1(file);
                  return TaskJob::Done{withNotes("Wrote " + made.project.string(), made.notes),
                                       [this, made] { openUntrusted(made.project); }};
              });
}

void MainWindow::exportResults(const ResultActions::ExportChoice& choice) {
    const auto write = [choice, database = m_shown.data().database,
                        run = m_shown.data().table.run()](const std::filesystem::path& file,
                                                          Control& /*control*/) {
        refuseDatabaseAsOutput(file);
        const Store store(database);
        const std::vector<Run> runs = selectRuns(
            store, choice.ofWinners ? RunSelection{.kernel = run.kernel} : RunSelection{run.id},
            database);
        return TaskJob::Done{
            withNotes("Wrote " + file.string(), exportRuns(store, runs, choice.format, file))};
    };
    const QString pattern = QString::fromStdString("*" + exportExtension(choice.format));
    chooseFileToSave(this, tr("Export as %1").arg(choice.title),
                     {QString("%1 (%2)").arg(choice.title, pattern)},
                     [this, write](const std::filesystem::path& file) {
                         queueTask(tr("Export"), std::bind_front(write, file));
                     });
}

}  // namespace hone
