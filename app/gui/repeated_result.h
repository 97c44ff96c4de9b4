#pragma once

#include "core/analysis/dataset.h"
#include "core/project/load.h"

namespace hone {

/// A stored result whose configuration is compiled again, from the project in the editor.
struct RepeatedResult {
    std::filesystem::path project;
    LoadOptions load;
    Dataset results;
    Row row = 0;
    /// One of the listed devices, and never a name taken from the database.
    std::string device;

    /// With the constants of the result's run, such as its size in a sweep.
    [[nodiscard]] Kernel kernel() const;
    /// Throws Error if the project no longer has it.
    [[nodiscard]] Configuration configurationIn(const Kernel& now) const;
    /// "gemm #12"
    [[nodiscard]] std::string name() const;
};

}  // namespace hone
