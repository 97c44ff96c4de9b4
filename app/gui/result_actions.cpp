#include "app/gui/result_actions.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <sstream>

#include "core/analysis/winner.h"
#include "core/base/files.h"
#include "core/exchange/export.h"
#include "views/common/file_choice.h"

namespace hone {

ResultActions::ResultActions(ShownRun& shown, QWidget& window)
    : m_shown(shown),
      m_window(window),
      m_profile(new QAction(QIcon(":/icons/profile.svg"), tr("&Profile"), this)),
      m_findingWinner(shown.reporter()),
      m_exporting(shown.reporter()) {
    connect(&shown, &ShownRun::runChanged, this, [this] { m_findingWinner.cancel(); });
    m_profile->setShortcut(Qt::CTRL | Qt::Key_P);
    m_profile->setToolTip(tr(
        "Find what limits the selected result, or the winner, and where its time goes (Ctrl+P)"));
    connect(m_profile, &QAction::triggered, this, [this] {
        const auto want = [this](Row row) { emit profileWanted(row); };
        const std::optional<Row> selected = m_shown.data().current;
        selected ? want(*selected) : withWinner(want);
    });
}

void ResultActions::addTo(QMenu& menu) {
    menu.addAction(m_profile);
    menu.addSeparator();
    QAction* select = menu.addAction(tr("Select the &Winner"), Qt::CTRL | Qt::Key_B, this, [this] {
        withWinner([this](Row row) { m_shown.select({row}, row); });
    });
    QAction* copyWinner =
        menu.addAction(tr("&Copy the Winner as Defines"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                       [this] { withWinner([this](Row row) { copyDefines(row); }); });
    QAction* copySelected = menu.addAction(tr("Copy the &Selected Result as Defines"), this,
                                           [this] { copyDefines(m_shown.data().current.value()); });
    QMenu* formats = menu.addMenu(tr("&Export the Run"));
    for (const std::string& format : exportFormats()) {
        formats->addAction(QString::fromStdString(format) + "…", this,
                           [this, format] { exportAs(format); });
    }

    const auto enable = [=, this] {
        for (QAction* action : {m_profile, select, copyWinner, formats->menuAction()}) {
            action->setEnabled(!m_shown.data().table.empty());
        }
        copySelected->setEnabled(m_shown.data().current.has_value());
    };
    for (const auto signal :
         {&ShownRun::runChanged, &ShownRun::resultsChanged, &ShownRun::selectionChanged}) {
        connect(&m_shown, signal, this, enable);
    }
    enable();
}

void ResultActions::offerWinner() {
    withWinner([this](Row row) {
        if (m_shown.data().selection.empty()) m_shown.select({row}, row);
    });
}

void ResultActions::withWinner(const std::function<void(Row)>& use) {
    m_findingWinner.start(
        [results = m_shown.data()] { return winnerOf(results.database, results.table); },
        [use](std::optional<Row> winner) {
            if (winner) use(*winner);
        });
}

void ResultActions::copyDefines(Row row) {
    QGuiApplication::clipboard()->setText(
        QString::fromStdString(formatDefines(m_shown.data().table, row)));
    emit done(tr("Copied result #%1 as defines").arg(row + 1));
}

void ResultActions::exportAs(const std::string& format) {
    const auto write = [this, format](const std::filesystem::path& file) {
        m_exporting.start(
            [file, format, database = m_shown.data().database, run = m_shown.data().table.run()] {
                std::ostringstream text;
                exportRuns(Store(database), {&run, 1}, format, text);
                writeFile(file, text.view());
                return QString::fromStdString(file);
            },
            [this](const QString& written) { emit done(tr("Wrote %1").arg(written)); });
    };
    chooseFileToSave(&m_window, tr("Export the Run"),
                     {format == "csv" ? tr("Table (*.csv)") : tr("Data (*.json)")}, write);
}

}  // namespace hone
