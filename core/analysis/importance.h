#pragma once

#include "core/analysis/figure.h"

namespace hone {

struct Importance {
    std::size_t parameter = 0;
    /// From 0 to 1.
    double share = 0;
};

/// How much of the objective's variance each varying parameter explains on its own, largest first.
/// It is epsilon squared, which takes off what chance alone would explain, of the logarithm where
/// all values are positive. Interactions are in no share, and constraints can put one effect in
/// two.
std::vector<Importance> importances(const Dataset& data);

Figure importanceFigure(const Dataset& data, const Viewport& viewport);

}  // namespace hone
