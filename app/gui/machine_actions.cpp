#include "app/gui/machine_actions.h"

#include <QAction>
#include <QLineEdit>

#include "app/gui/devices.h"
#include "core/remote/hosts.h"
#include "views/common/form_dialog.h"

namespace hone {
namespace {

void askForMachine(Devices& devices, QWidget& window) {
    auto* dialog = new FormDialog(&window, Devices::tr("Add a Machine"), Devices::tr("Add"));
    QLineEdit* name = dialog->add(Devices::tr("&Name"), new QLineEdit);
    name->setPlaceholderText(Devices::tr("As for ssh: gpu1, or me@gpu1.example.org"));
    QLineEdit* program = dialog->add(Devices::tr("&Path of hone"), new QLineEdit);
    program->setPlaceholderText(Devices::tr("Empty if it is in PATH or ~/.local/bin over there"));
    dialog->addRemark(Devices::tr("It needs this version of Hone, and ssh must reach it without a "
                                  "prompt. To change or remove a machine, edit %1.")
                          .arg(QString::fromStdString(hostsFile())));
    dialog->ask([&devices, name, program] {
        addHost({name->text().trimmed().toStdString(), program->text().trimmed().toStdString()});
        devices.lookAgain();
    });
}

}  // namespace

QList<QAction*> makeMachineActions(Devices& devices, QWidget& window) {
    auto* add = new QAction(Devices::tr("Add a &Machine…"), &window);
    QObject::connect(add, &QAction::triggered, &devices,
                     [&devices, &window] { askForMachine(devices, window); });
    auto* again = new QAction(Devices::tr("&Look for Devices Again"), &window);
    QObject::connect(again, &QAction::triggered, &devices, &Devices::lookAgain);
    return {add, again};
}

}  // namespace hone
