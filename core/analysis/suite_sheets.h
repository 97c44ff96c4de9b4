#pragma once

#include "core/analysis/suite_figures.h"
#include "core/measure/device_info.h"
#include "core/suite/selection.h"

namespace hone {

/// A small table for people to read and sort.
struct Sheet {
    struct Cell {
        std::string text;
        /// What it sorts by, where it is a number; NaN for an unknown one.
        std::optional<double> number;
        std::string tooltip;
        bool alarming = false;
    };

    std::vector<std::string> headings;
    std::vector<std::vector<Cell>> lines;
};

/// What a rep of each entry amounts to, for those that run on one of `devices`. It runs nothing.
Sheet planSheet(std::span<const SuiteEntry> entries, std::span<const DeviceInfo> devices);

Sheet resultSheet(const SuiteReport& report);

/// "20 results: 19 ok, 1 wrong", with the mean speed-ups.
std::string summariseSuite(const SuiteReport& report);

}  // namespace hone
