#include "core/trace/thread/thread_trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "core/base/text.h"
#include "core/trace/thread/decoded_folder.h"
#include "core/trace/thread/merge_traces.h"
#include "core/trace/thread/statistics_csv.h"
#include "core/trace/thread/wave_findings.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

struct FoundTraces {
    std::vector<fs::path> folders;
    /// Beside a decoded folder, they repeat its figures.
    std::vector<fs::path> tables;
    bool hasRawStream = false;
};

bool isDecodedFolder(const fs::path& folder) {
    const auto has = [&](const char* name) {
        std::error_code ignored;
        return exists(symlink_status(folder / name, ignored));
    };
    return has("filenames.json") || (has("code.json") && has("occupancy.json"));
}

/// Follows no symbolic link.
void searchForTraces(const fs::path& folder, int levels, FoundTraces& found) {
    if (isDecodedFolder(folder)) {
        found.folders.push_back(folder);
        return;
    }
    if (levels == 0) return;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; at != end; at.increment(error)) {
        const fs::file_status status = at->symlink_status(error);
        const fs::path& path = at->path();
        if (is_directory(status)) searchForTraces(path, levels - 1, found);
        if (!is_regular_file(status)) continue;
        if (path.extension() == ".att") found.hasRawStream = true;
        const std::string name = path.filename();
        if ((name.ends_with(".csv") || name.ends_with(".csv.gz")) && att::isStatisticsCsv(path))
            found.tables.push_back(path);
    }
}

FoundTraces findTraces(const fs::path& path) {
    FoundTraces found;
    std::error_code ignored;
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    if (is_directory(path, ignored)) {
        searchForTraces(path, 3, found);
    } else if (path.extension() == ".att") {
        found.hasRawStream = true;
    } else if ((path.filename() == "filenames.json" || path.filename() == "code.json") &&
               isDecodedFolder(folder)) {
        found.folders.push_back(folder);
    } else if (att::isStatisticsCsv(path)) {
        found.tables.push_back(path);
    }
    return found;
}

std::vector<Profile> readDispatches(const fs::path& path) {
    FoundTraces found = findTraces(path);
    const bool decoded = !found.folders.empty();
    std::vector<fs::path>& paths = decoded ? found.folders : found.tables;
    if (paths.empty() && found.hasRawStream) {
        throw InputError({path.string()},
                         "Hone reads decoded thread traces, not raw .att streams. Install AMD's "
                         "rocprof-trace-decoder (or name its folder with --att-library-path), run "
                         "'rocprofv3 --att -d OUT -- PROGRAM' again, and open OUT");
    }
    std::error_code ignored;
    if (paths.empty() && is_directory(path, ignored)) {
        throw InputError({path.string()},
                         "this folder holds no thread trace: no folder with a filenames.json, and "
                         "no statistics CSV");
    }
    // Reading it says what is wrong with it.
    if (paths.empty()) paths.push_back(path);
    // Dispatch 9 comes before dispatch 10.
    std::ranges::sort(paths, [](const fs::path& left, const fs::path& right) {
        return strverscmp(left.c_str(), right.c_str()) < 0;
    });
    std::vector<Profile> dispatches;
    for (const fs::path& one : paths) {
        dispatches.push_back(decoded ? att::readDecodedFolder(one) : att::readStatisticsCsv(one));
        dispatches.back().origin = one.lexically_relative(path);
    }
    return dispatches;
}

/// The functions that ran, or all where none did.
std::string tracedFunctions(const Listing& listing) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const Instruction& instruction : listing.instructions) {
        const std::string& name = listing.functions[instruction.function];
        if (instruction.raw.hits > 0 && seen.insert(name).second) names.push_back(name);
    }
    return join(names.empty() ? listing.functions : names, ", ");
}

}  // namespace

bool isThreadTrace(const std::filesystem::path& path) {
    const FoundTraces found = findTraces(path);
    return !found.folders.empty() || !found.tables.empty() || found.hasRawStream;
}

Profile readThreadTrace(const std::filesystem::path& path) {
    Profile profile;
    try {
        profile = att::mergeTraces(readDispatches(path));
    } catch (const std::bad_alloc&) {
        throw InputError({path.string()}, "there is not enough memory to read it");
    }
    profile.origin = absolute(path).lexically_normal();
    profile.kernel = tracedFunctions(profile.listing);
    profile.findings = att::waveFindings(profile);
    if (profile.findings.empty()) {
        profile.notes.emplace_back(
            "No wave ran on the traced compute unit. Launch more blocks, or trace with another "
            "--att-target-cu or a wider --att-shader-engine-mask.");
    }
    return profile;
}

}  // namespace hone
