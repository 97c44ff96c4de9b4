#pragma once

#include "core/project/document.h"

namespace hone {

// How Hone writes TOML. Each result is one line.

std::string tomlString(std::string_view text);
/// In quotes only where it must be.
std::string tomlKey(std::string_view key);
std::string tomlList(const std::vector<std::string>& values);
std::string tomlValue(const Node& node);

/// Keys, with their values as TOML.
using TomlMembers = std::vector<std::pair<std::string, std::string>>;
std::string tomlTable(const TomlMembers& members);

/// A number as it is, and any other expression in quotes.
std::string tomlExpression(std::string_view expression);

/// The value that `text` is, if it is exactly one.
std::optional<Node> parseTomlValue(std::string_view text);

}  // namespace hone
