#include "core/share/git_commit.h"

#include "core/base/command.h"

namespace hone {
namespace {

/// Empty if it is in none.
std::filesystem::path workTreeOf(std::filesystem::path path) {
    std::error_code unreadable;
    while (!exists(path / ".git", unreadable)) {
        if (!path.has_relative_path()) return {};
        path = path.parent_path();
    }
    return path;
}

CommandOutput askGit(const std::filesystem::path& tree, const std::vector<std::string>& question) {
    // With no protocol allowed, a partial clone cannot start a transport to fetch what it lacks.
    Command command{{"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "GIT_ALLOW_PROTOCOL=", "git",
                     "--no-pager", "-c", "core.fsmonitor=false"},
                    tree,
                    Seconds(5)};
    command.words.insert(command.words.end(), question.begin(), question.end());
    return runProgram(command);
}

}  // namespace

std::string gitCommitOf(const std::filesystem::path& folder, std::span<const SourceFile> files) {
    std::error_code unreadable;
    const auto resolve = [&](const std::filesystem::path& path) {
        return weakly_canonical(absolute("." / folder / path), unreadable);
    };
    const std::filesystem::path tree = workTreeOf(resolve("."));
    if (tree.empty()) return {};
    const CommandOutput head = askGit(tree, {"rev-parse", "--verify", "HEAD"});
    if (!head.failure.empty()) return {};
    std::string commit(trimmed(head.out));

    // `git status` would run the repository's filters, and walk all of its files.
    std::vector<std::string> question{"show", "--no-textconv"};
    std::string used;
    for (const SourceFile& file : files) {
        const std::filesystem::path path = resolve(file.path);
        if (workTreeOf(path) != tree) continue;
        question.push_back(commit + ":" + path.lexically_relative(tree).string());
        used += file.content;
    }
    if (used.empty()) return commit;
    CommandOutput committed = askGit(tree, question);
    // A checkout may convert line ends.
    std::erase(used, '\r');
    std::erase(committed.out, '\r');
    return committed.failure.empty() && committed.out == used ? commit : commit + "-dirty";
}

}  // namespace hone
