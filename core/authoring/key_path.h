#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace hone {

/// A key of a table, or a position in a list.
struct PathStep {
    PathStep(std::string name) : key(std::move(name)) {}
    PathStep(const char* name) : key(name) {}
    PathStep(std::size_t position) : index(position), isIndex(true) {}

    std::string key;
    std::size_t index = 0;
    bool isIndex = false;

    friend bool operator==(const PathStep&, const PathStep&) = default;
};

/// The way from a document's root to one of its parts.
using KeyPath = std::vector<PathStep>;

inline KeyPath operator/(KeyPath path, PathStep step) {
    path.push_back(std::move(step));
    return path;
}

inline KeyPath operator+(KeyPath path, const KeyPath& further) {
    path.insert(path.end(), further.begin(), further.end());
    return path;
}

inline KeyPath parentOf(KeyPath path) {
    path.pop_back();
    return path;
}

/// Also true for `outer` itself.
inline bool isWithin(const KeyPath& path, const KeyPath& outer) {
    return path.size() >= outer.size() && std::equal(outer.begin(), outer.end(), path.begin());
}

}  // namespace hone
