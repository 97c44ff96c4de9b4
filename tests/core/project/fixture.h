#pragma once

#include "core/project/load.h"
#include "tests/support/environment.h"

namespace hone::test {

using Launch = std::array<std::int64_t, 6>;

/// The block and then the grid, with `values` for the parameters.
inline Launch launchOf(const Kernel& kernel, const Program& program, Scope values) {
    values.insert(kernel.constants.begin(), kernel.constants.end());
    Launch launch{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        launch[axis] = program.steps[0].block[axis].integer(values);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        values[std::string("block_size_") + "xyz"[axis]] = {launch[axis]};
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        launch[3 + axis] = program.steps[0].grid[axis].integer(values);
    }
    return launch;
}

inline Value whole(std::int64_t number) {
    return {number};
}

/// "line: cause" of the InputError that loading `file` ends in.
inline std::string refusal(const std::filesystem::path& file, const LoadOptions& options = {}) {
    try {
        loadKernel(file, options);
    } catch (const InputError& error) {
        return std::to_string(error.location().line) + ": " + error.cause();
    }
    return "it loads";
}

}  // namespace hone::test
