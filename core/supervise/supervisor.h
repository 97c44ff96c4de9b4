#pragma once

#include "core/supervise/channel.h"

namespace hone {

/// Serves one client with this machine's workers, cache and time-outs, until its channel closes.
void supervise(Channel& client);

}  // namespace hone
