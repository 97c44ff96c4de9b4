#pragma once

#include <cstddef>
#include <functional>

namespace hone {

/// The cores this process may use.
unsigned usableCores();

/// Calls `work(first, last)` on all cores for the ranges of `chunk` items that make up [0, count).
/// The ranges don't depend on the number of cores. Rethrows the exception of the earliest range.
void parallelFor(std::size_t count, std::size_t chunk,
                 const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace hone
