#pragma once

#include "core/project/document.h"

/// What a project and its sources may hold, as docs/limits.md states it.
namespace hone::limits {

constexpr std::size_t projectBytes = std::size_t{2} << 20;
constexpr std::size_t keysAndTables = 20'000;
constexpr std::size_t documentDepth = 100;
/// Each item of a list keeps a copy of the list's key.
constexpr std::size_t keyBytes = 255;
constexpr std::size_t parameters = 1000;
/// Numbers, lists and letters in all constants and parameters.
constexpr std::size_t values = 2'000'000;

/// Of a source with all its headers.
constexpr std::size_t sourceBytes = std::size_t{32} << 20;
constexpr std::size_t linesOfFile = 1'000'000;
constexpr std::size_t includes = 50'000;
constexpr std::size_t includeDepth = 200;

/// `depth` is 0 for the root. Its children are not looked at.
void requireKeyAndDepth(const Node& node, std::size_t depth);
/// Of a whole project, whose checks compare each name with all others.
void requireFewKeys(const Node& root);
InputError tooManyKeys(const Location& file);

}  // namespace hone::limits
