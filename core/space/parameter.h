#pragma once

#include <cstdint>
#include <span>

#include "core/expr/value.h"

namespace hone {

struct Parameter {
    std::string name;
    /// Distinct numbers, bools or strings, in the order written.
    std::vector<Value> values;
    /// It changes the problem, so each of its values has its own reference.
    bool changesProblem = false;
};

/// For each parameter, the position of its value.
using Configuration = std::vector<std::uint32_t>;

/// Sets each parameter's name in `scope`.
void bindValues(std::span<const Parameter> parameters, const Configuration& configuration,
                Scope& scope);

/// "block_size_x=64, tile=2"
std::string describe(std::span<const Parameter> parameters, const Configuration& configuration);

}  // namespace hone
