#pragma once

#include <optional>
#include <string_view>

#include "core/authoring/key_path.h"

namespace hone {

struct ByteRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A [heading], a `key = value`, or an item between brackets.
struct TomlPiece {
    enum class Kind : std::uint8_t { Heading, Pair, Item };
    struct Key {
        ByteRange range;
        /// The step of `path` that it spells.
        std::size_t depth = 0;
    };

    Kind kind = Kind::Pair;
    KeyPath path;
    std::vector<Key> keys;
    ByteRange whole;
    /// Empty for a heading.
    ByteRange value;
    /// The heading above it, or the piece whose braces or brackets hold it.
    std::optional<std::size_t> holder;
    /// It stands between braces or brackets.
    bool enclosed = false;
};

/// Where each piece of a valid TOML text stands, in the order written. toml++ cannot say: it keeps
/// only one place for a key that several headings or dotted keys repeat.
std::vector<TomlPiece> layOutToml(std::string_view text);

/// The next position that is neither white space nor in a comment.
std::size_t skipTomlBlanks(std::string_view text, std::size_t from);

/// The position after any byte-order mark.
std::size_t tomlStart(std::string_view text);

}  // namespace hone
