#pragma once

#include "core/project/document.h"
#include "core/project/project.h"

namespace hone {

/// Reads a fill such as "uniform(0, 1)". Nothing where `text` is a formula instead. Fails at
/// `node`.
std::optional<Fill> parseRandom(std::string_view text, const Argument& argument, const Node& node);

}  // namespace hone
