#pragma once

#include "core/measure/device_info.h"

namespace hone::host {

/// This machine's processor and memory, without its compilers. `target` differs between processors
/// for which -march=native does.
DeviceInfo describeProcessor();

}  // namespace hone::host
