#pragma once

#include <QList>

class QAction;
class QWidget;

namespace hone {

class Devices;

/// Add a Machine, and Look for Devices Again. They belong to `window`.
QList<QAction*> makeMachineActions(Devices& devices, QWidget& window);

}  // namespace hone
