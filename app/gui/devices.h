#pragma once

#include <QObject>

#include "core/measure/device_info.h"
#include "views/common/background_job.h"

namespace hone {

/// This machine's devices, which are looked for in the background.
class Devices : public QObject {
    Q_OBJECT

public:
    Devices();

    /// Empty until found().
    [[nodiscard]] const Inventory& inventory() const { return m_inventory; }
    /// "cuda:0  NVIDIA H100"
    static QString titleOf(const DeviceInfo& device);

signals:
    void found();

private:
    void adopt(Inventory inventory);

    Inventory m_inventory;
    BackgroundJob m_listing;
};

}  // namespace hone
