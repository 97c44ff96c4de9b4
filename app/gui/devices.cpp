#include "app/gui/devices.h"

#include "core/schedule/inspect.h"

namespace hone {

Devices::Devices()
    : m_listing([this](const QString& message) { adopt({.missing = {message.toStdString()}}); }) {
    m_listing.start(listDevices, [this](Inventory inventory) { adopt(std::move(inventory)); });
}

QString Devices::titleOf(const DeviceInfo& device) {
    return QString::fromStdString(device.id + "  " + device.name);
}

void Devices::adopt(Inventory inventory) {
    m_inventory = std::move(inventory);
    emit found();
}

}  // namespace hone
