#pragma once

#include "core/search/strategy.h"

namespace hone::search {

/// One number for each result, from 0 for a failure up to 1 for the best. There is a weight for
/// each objective.
std::vector<float> meritsOf(std::span<const Observation> results, std::span<const float> weights);

/// Each draw favours another part of the Pareto front.
std::vector<float> drawWeights(std::size_t objectives, Random& random);

/// The positions of the greatest `count` merits, the greatest first.
std::vector<std::size_t> leaders(std::span<const float> merits, std::size_t count);

/// Shifts and scales merits to a mean of 0 and a deviation of about 1.
void standardise(std::span<float> values);

}  // namespace hone::search
