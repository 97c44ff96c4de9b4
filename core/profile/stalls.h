#pragma once

#include <functional>

#include <optional>

#include "core/profile/listing.h"

/// What a diagnosis asks of a listing.
namespace hone {

/// Each part's share of all costs, from 0 to 1, by its name.
std::map<std::string, double> sharesOfParts(const Listing& listing);

/// What a warp does in one of NVIDIA's states, such as "wait at a barrier"; empty if unknown.
std::string_view meaningOfStall(std::string_view part);

/// The line whose instructions, given by position, weigh most; nothing if none weighs anything.
std::optional<SourcePlace> heaviestLine(const Listing& listing,
                                        const std::function<double(std::size_t)>& weigh);

}  // namespace hone
