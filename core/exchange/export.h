#pragma once

#include <ostream>

#include "core/store/store.h"

namespace hone {

std::vector<std::string> exportFormats();

/// Writes every result of these runs. `format` is one of exportFormats().
void exportRuns(const Store& store, std::span<const Run> runs, const std::string& format,
                std::ostream& out);

}  // namespace hone
