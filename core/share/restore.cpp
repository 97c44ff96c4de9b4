#include "core/share/restore.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/project/load.h"
#include "core/search/strategy.h"
#include "core/share/merge.h"
#include "core/share/output_tree.h"
#include "core/share/portability.h"
#include "core/store/database.h"
#include "core/store/store.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

/// `rows` is what follows FROM.
void loadAttachments(sqlite3* database, const std::string& rows, std::vector<Attachment>& found) {
    for (sql::Query row(database, "SELECT kind, path, bytes, hash FROM " + rows); row.next();)
        found.push_back(loadAttachment(database, row));
}

Run runToRestore(const fs::path& database, std::optional<std::int64_t> id) {
    const Store store(database);
    for (std::vector<Run> runs = store.runs(); !runs.empty(); runs.pop_back()) {
        if (runs.back().id != id.value_or(runs.back().id)) continue;
        if (!store.files(runs.back()).empty()) return runs.back();
        if (id) throw InputError(fmt::format("run {} was stored without a project", *id));
    }
    throw InputError(id ? fmt::format("it has no run {}", *id) : "it has no run with a project");
}

/// The project file comes first.
std::vector<Attachment> chooseFiles(const fs::path& database, std::optional<std::int64_t> id,
                                    std::optional<Run>& run) {
    const std::shared_ptr<sqlite3> source = sql::open(database, sql::Mode::Read);
    std::vector<Attachment> files;
    if (!id) loadAttachments(source.get(), "packed_files ORDER BY position", files);
    if (!files.empty()) return files;
    run = runToRestore(database, id);
    loadAttachments(
        source.get(),
        fmt::format("(SELECT *, 'source' AS kind, 0 AS bytes FROM files WHERE run = {}) "
                    "ORDER BY position",
                    run->id),
        files);
    loadAttachments(source.get(), fmt::format("attachments WHERE run = {}", run->id), files);
    return files;
}

/// The project's folder within the tree: so deep that no path leads out.
fs::path homeOf(std::span<const Attachment> files) {
    fs::path home;
    std::size_t climb = 0;
    for (const Attachment& file : files) {
        if (file.kind == Attachment::Kind::Home) home = file.path;
        climb = std::max(climb, climbOf(fs::path(file.path).lexically_normal()));
    }
    constexpr std::size_t deepest = 100;
    const auto depth = static_cast<std::size_t>(
        std::ranges::count_if(home, [](const fs::path& part) { return !part.empty(); }));
    for (std::size_t at = depth; at < std::min(climb, deepest); ++at) home = "project" / home;
    return home;
}

std::string whyMissing(const Attachment& file, const fs::path& place) {
    if (file.hash.empty())
        return fmt::format("'{}' is missing: it changed before the run began.", place.string());
    return fmt::format("'{}' is missing: it was too large to keep ({}, XXH128 {}).", place.string(),
                       formatBytes(file.bytes), file.hash);
}

bool hasResults(const fs::path& database) {
    const std::shared_ptr<sqlite3> source = sql::open(database, sql::Mode::Read);
    return sql::Query(source.get(),
                      "SELECT 1 FROM runs UNION ALL SELECT 1 FROM suite_runs UNION ALL "
                      "SELECT 1 FROM profiles UNION ALL SELECT 1 FROM timelines")
        .next();
}

/// The files beside a run's own, such as what a generator imports, cannot be known.
void checkRestored(Restored& restored) {
    try {
        const Run run = restored.run.value_or(Run());
        for (const std::string& kernel :
             restored.run ? std::vector{run.kernel} : kernelNames(restored.project))
            loadKernel(restored.project, {.kernel = kernel, .constants = run.replacedConstants});
    } catch (const InputError& error) {
        restored.notes.push_back(fmt::format("The project doesn't open yet: {}", error.what()));
    }
}

std::string forShell(const std::string& word) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_-+./=,:").find(letter) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, isPlain)) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

Restored restoreProject(const fs::path& database, std::optional<std::int64_t> run,
                        const fs::path& folder) {
    Restored restored;
    std::vector<Attachment> files;
    try {
        files = chooseFiles(database, run, restored.run);
    } catch (const InputError& error) {
        throw InputError({database}, error.cause());
    }
    const fs::path home = homeOf(files);
    const auto placeOf = [&](const Attachment& file) {
        return (home / file.path).lexically_normal();
    };
    restored.project = folder / placeOf(files.front());
    OutputTree tree;
    for (Attachment& file : files) {
        const fs::path place = placeOf(file);
        if (file.kind == Attachment::Kind::Home) continue;
        if (file.kind == Attachment::Kind::Portable)
            restored.notes.push_back(fmt::format("Paths in '{}' now lead to the restored files.",
                                                 (folder / place).string()));
        if (file.kind == Attachment::Kind::Folder || file.content) {
            tree[place] = std::move(file.content);
        } else if (file.kind == Attachment::Kind::Data) {
            restored.missing.push_back(folder / place);
            restored.notes.push_back(whyMissing(file, folder / place));
            tree.try_emplace(place.parent_path());
        } else {
            throw InputError({database}, "the database is damaged: a file's content is missing");
        }
    }
    if (!restored.run && hasResults(database))
        restored.database = defaultDatabase(restored.project);
    // Results join those that are there, but never through a link.
    if (!restored.database.empty() && is_symlink(restored.database))
        throw InputError({restored.database}, "this symbolic link is in the way");
    writeTree(folder, tree);
    for (const auto& [path, content] : tree) {
        if (content) restored.files.push_back(folder / path);
    }
    if (!restored.database.empty()) mergeDatabases({&database, 1}, restored.database);
    if (restored.missing.empty()) checkRestored(restored);
    return restored;
}

std::string repeatCommand(const Restored& restored) {
    std::string command = "hone tune " + forShell(restored.project);
    if (!restored.run) return command;
    const Run& run = *restored.run;
    command += " --kernel " + forShell(run.kernel);
    for (const auto& [name, value] : run.replacedConstants)
        command += " --constant " + forShell(name + "=" + value.literal());
    if (std::ranges::count(strategyNames(), run.strategy) > 0)
        command += " --strategy " + run.strategy;
    command += fmt::format(" --seed {}", run.seed);
    if (run.checking == Checking::None) command += " --no-check";
    if (run.strategy == "list")
        command += fmt::format(
            " --configurations list.csv  # from: hone export DATABASE --run {} -o list.csv",
            run.id);
    return command;
}

}  // namespace hone
