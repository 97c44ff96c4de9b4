#pragma once

#include "core/measure/device.h"

namespace hone::host {

std::unique_ptr<Device> openDevice();

}  // namespace hone::host
