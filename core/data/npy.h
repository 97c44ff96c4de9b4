#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/data/types.h"

namespace hone {

/// A NumPy array, in C order and this machine's byte order.
struct NpyArray {
    ScalarType type = ScalarType::Float32;
    std::vector<std::size_t> shape;
    std::string bytes;
};

/// Whether it starts as a .npy file does.
bool isNpy(std::string_view content);
/// Throws InputError at `location`.
NpyArray parseNpy(std::string_view content, const Location& location);
std::string formatNpy(const NpyArray& array);

}  // namespace hone
