#pragma once

#include <string_view>
#include <vector>

namespace hone::benchmark {

struct Feature {
    /// The names of the inputs that it runs on.
    std::string_view inputs;
    /// The words after `hone`; or "window", and those after `window_speed --show`. What it
    /// adds to the input's folder is removed. `out/copy.db` is a copy of the input's database.
    std::string_view command;
    bool needsGpu = false;
};

const std::vector<Feature>& features();

}  // namespace hone::benchmark
