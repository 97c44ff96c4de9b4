#pragma once

#include <optional>
#include <set>

#include "core/compile/tokens.h"
#include "core/project/source_lines.h"

namespace hone {

/// A declaration outside all functions and classes.
struct Declaration {
    /// Positions in TopLevel::lines.
    std::size_t firstLine = 0;
    std::size_t lastLine = 0;
    /// Its tokens outside all brackets, with the openers of the outermost.
    Tokens head;
    /// The names that it may declare, and some that it doesn't.
    std::set<std::string> names;
    std::set<std::string> mentions;
    bool isFunction = false;
    /// It names the standard library's namespace.
    bool usesStd = false;
    /// It may declare more than `names`, or its lines hold something else too.
    bool isUnclear = false;
};

/// A C++ source as a row of declarations, over all branches of its conditions.
struct TopLevel {
    std::vector<SourceLine> lines;
    /// Those of each line.
    std::vector<Tokens> tokens;
    std::vector<Declaration> declarations;
};

/// Nothing where the brackets don't pair up in every branch, or there is a raw string.
std::optional<TopLevel> readTopLevel(std::string_view source);

}  // namespace hone
