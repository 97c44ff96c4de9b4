#include "core/share/git_commit.h"

#include "core/base/command.h"
#include "tests/core/share/fixture.h"

namespace hone::test {

TEST_CASE("a run's commit is dirty by its own files, and nothing of the repository's is run") {
    if (findProgram("git").empty()) return reportSkip("the test of git commits, which needs git");
    TempFolder folder;
    const fs::path project = folder.write("repo/a b/p.toml", "same\n").parent_path();
    folder.write("repo/k.cu", "same\n");
    folder.write("repo/other", "");
    folder.write("repo/.gitattributes", "* filter=own diff=own\n");
    std::vector<SourceFile> files{
        {"p.toml", "same\n"}, {"../k.cu", "same\r\n"}, {"../../out.h", "x"}};
    const CommandOutput made = runProgram({{"sh", "-ec", R"(
        unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
        export GIT_CONFIG_GLOBAL=/dev/null
        git init -q; git add .; git -c user.name=n -c user.email=n@example.org commit -qm first
        for key in core.fsmonitor core.pager filter.own.clean diff.own.textconv; do
            git config $key "touch $PWD/ran; cat"
        done
        echo changed > other; git rev-parse HEAD)"},
                                           project.parent_path()});
    REQUIRE(made.failure.empty());
    const std::string commit(trimmed(made.out));
    CHECK(gitCommitOf(project, files) == commit);
    files[1].content = "edited";
    CHECK(gitCommitOf(project, files) == commit + "-dirty");
    files[1] = {"untracked.h", ""};
    CHECK(gitCommitOf(project, files) == commit + "-dirty");
    CHECK_FALSE(exists(folder.path() / "repo/ran"));
    CHECK(gitCommitOf(folder.path(), files).empty());
}

}  // namespace hone::test
