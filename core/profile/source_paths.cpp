#include "core/profile/source_paths.h"

#include <filesystem>

namespace hone {
namespace {

std::string sourcePathOf(const std::string& compiled, std::span<const SourceFile> sources) {
    const std::string whole = "/" + compiled;
    // With "..", the compiler may have left only the end of a path.
    for (const bool exact : {true, false}) {
        std::string longest;
        for (const SourceFile& source : sources) {
            std::string_view end = source.path;
            while (!exact && end.starts_with("../")) end.remove_prefix(3);
            if (whole.ends_with("/" + std::string(end)) && source.path.size() > longest.size())
                longest = source.path;
        }
        if (!longest.empty()) return longest;
    }
    return std::filesystem::path(compiled).lexically_normal();
}

}  // namespace

void matchSourcePaths(Listing& listing, std::span<const SourceFile> sources) {
    std::map<std::string, std::string> known;
    for (Instruction& instruction : listing.instructions) {
        for (SourcePlace& place : instruction.lines) {
            const auto [entry, isNew] = known.try_emplace(place.file);
            if (isNew) entry->second = sourcePathOf(place.file, sources);
            place.file = entry->second;
        }
    }
}

}  // namespace hone
