#pragma once

#include "core/measure/checker.h"

namespace hone {

/// Runs a launch on `host`, from the data of a workspace that belongs to another device. Throws
/// DeviceFault where it writes what it may not.
Outputs runOnHost(Device& host, Workspace& workspace, const Launch& launch);

}  // namespace hone
