#include "app/gui/result_actions.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include "core/analysis/winner.h"
#include "core/remote/device_name.h"

namespace hone {

const std::vector<ResultActions::ExportChoice>& ResultActions::exportChoices() {
    static const std::vector<ExportChoice> choices{{"csv", tr("CSV")},
                                                   {"json", tr("JSON")},
                                                   {"t4", tr("T4 Results")},
                                                   {"cache", tr("Kernel Tuner Cache")},
                                                   {"header", tr("C++ Header"), true},
                                                   {"wisdom", tr("Kernel Launcher Wisdom"), true}};
    return choices;
}

ResultActions::ResultActions(ShownRun& shown)
    : m_shown(shown),
      m_profile(new QAction(QIcon(":/icons/profile.svg"), tr("&Profile"), this)),
      m_findingWinner(shown.reporter()) {
    connect(&shown, &ShownRun::runChanged, this, [this] { m_findingWinner.cancel(); });
    m_profile->setShortcut(Qt::CTRL | Qt::Key_P);
    m_profile->setToolTip(tr(
        "Find what limits the selected result, or the winner, and where its time goes (Ctrl+P)"));
    connect(m_profile, &QAction::triggered, this, [this] { want(&ResultActions::profileWanted); });
}

void ResultActions::addTo(QMenu& menu) {
    menu.addAction(m_profile);
    QAction* sanitizer = menu.addAction(tr("&Run under compute-sanitizer"), this,
                                        [this] { want(&ResultActions::sanitizerWanted); });
    QAction* program = menu.addAction(tr("Export as Stand-&alone Program…"), this,
                                      [this] { want(&ResultActions::programWanted); });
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
    QMenu* winners = menu.addMenu(tr("Export the &Kernel's Winners"));
    for (const ExportChoice& choice : exportChoices()) {
        (choice.ofWinners ? winners : formats)
            ->addAction(choice.title + "…", this, [this, &choice] { emit exportWanted(choice); });
    }

    const auto enable = [=, this] {
        for (QAction* action : {m_profile, program, select, copyWinner, formats->menuAction(),
                                winners->menuAction()}) {
            action->setEnabled(!m_shown.data().table.empty());
        }
        sanitizer->setEnabled(program->isEnabled() &&
                              DeviceName(m_shown.data().table.run().device).api() == "cuda");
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

void ResultActions::want(void (ResultActions::*wanted)(Row)) {
    const auto use = std::bind_front(wanted, this);
    const std::optional<Row> selected = m_shown.data().current;
    selected ? use(*selected) : withWinner(use);
}

void ResultActions::copyDefines(Row row) {
    QGuiApplication::clipboard()->setText(
        QString::fromStdString(formatDefines(m_shown.data().table, row)));
    emit done(tr("Copied result #%1 as defines").arg(row + 1));
}

}  // namespace hone
