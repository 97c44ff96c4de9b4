#pragma once

#include <span>
#include <vector>

namespace hone {

/// The rising positions of the rows that no other row dominates, lower being better. Equal rows
/// don't dominate each other. Rows that are empty or hold a NaN are left out; the others have one
/// length.
std::vector<std::size_t> paretoFront(std::span<const std::vector<double>> rows);

}  // namespace hone
