#pragma once

#include <memory>

#include "core/store/query.h"

namespace hone {

/// An empty database that goes to a nameless file once it outgrows a few megabytes, so nothing is
/// left behind even by a killed process. It is inside a transaction that need never end.
std::shared_ptr<sqlite3> openScratch();

}  // namespace hone
