#pragma once

#include <ostream>

#include "core/store/store.h"

namespace hone {

// Each throws InputError, before it writes anything, where its format cannot hold the runs.

/// These two hold one result in memory at a time.
void writeT4(const Store& store, const Run& run, std::ostream& out);
void writeCache(const Store& store, const Run& run, std::ostream& out);

/// These two take the runs of one kernel, and add to `notes` what they leave out.
void writeWisdom(const Store& store, std::span<const Run> runs, std::ostream& out,
                 std::vector<std::string>& notes);
void writeHeader(const Store& store, std::span<const Run> runs, std::ostream& out,
                 std::vector<std::string>& notes);

}  // namespace hone
