#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// A table with a stacked bar on each line. Its cells are made when they are looked at, so that it
/// may have any number of lines.
struct CostSheet {
    enum class Look : std::uint8_t {
        Number,
        /// A line number or an address.
        Place,
        Code,
        Text,
        /// Its text stands beside the bar.
        Bar,
        /// A mark that warns; the tooltip has the reason.
        Caveat,
    };
    struct Column {
        std::string heading;
        Look look = Look::Number;
        std::function<std::string(std::size_t line)> text;
        /// In letters.
        std::size_t width = 8;
        /// What the heading means.
        std::string tooltip;
    };
    /// Lengths are shares of the sheet's longest bar.
    struct Bar {
        std::vector<std::pair<Tone, double>> pieces;
        double baseline = 0;
    };

    std::size_t lines = 0;
    std::vector<Column> columns;
    std::function<Bar(std::size_t line)> bar;
    /// Of each line's whole bar.
    std::vector<double> lengths;
    std::function<std::string(std::size_t line)> tooltip;
    /// Stands in for a sheet without lines.
    std::string emptyText;
};

}  // namespace hone
