#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "core/authoring/project_text.h"
#include "core/authoring/proposal.h"
#include "core/authoring/review.h"
#include "core/exchange/json_values.h"

namespace hone::cli {
namespace {

std::string guessesOf(const ProjectText& project) {
    std::vector<std::vector<std::string>> rows;
    const auto add = [&](const std::string& what, const std::string& name,
                         const std::string& text) {
        if (!text.empty()) rows.push_back({what, name, text});
    };
    for (const KeyPath& entry : project.entries(Collection::Constants)) {
        add("constant", entry.back().key, project.read(entry, Notation::Expression));
    }
    for (const KeyPath& entry : project.entries(Collection::Parameters)) {
        add("parameter", entry.back().key, project.read(entry / "values", Notation::Values));
    }
    for (const char* key : {"block", "problem_size", "grid_divisors", "grid", "shared_bytes"}) {
        add("launch", key, project.read(project.kernel() / key, Notation::List));
    }
    for (const KeyPath& step : project.entries(Collection::Steps)) {
        add("step", project.read(step / "entry", Notation::Text),
            fmt::format("blocks of ({}) over ({})", project.read(step / "block", Notation::List),
                        project.read(step / "problem_size", Notation::List) +
                            project.read(step / "grid", Notation::List)));
    }
    add("headers", "include", project.read(project.kernel() / "include", Notation::Words));
    for (const Collection collection : {Collection::Arguments, Collection::Symbols}) {
        for (const KeyPath& entry : project.entries(collection)) {
            const auto read = [&](const char* key) {
                return project.read(entry / key, Notation::Text);
            };
            std::string role = project.read(entry, Notation::Role);
            if (role == "buffer") {
                role = read("fill").empty()     ? "output"
                       : read("access").empty() ? "input"
                                                : "in and out";
            }
            add(collection == Collection::Symbols ? "symbol" : role, read("name"),
                role == "scalar" ? fmt::format("{} = {}", read("type"), read("value"))
                                 : fmt::format("{}[{}]{}{}", read("type"), read("size"),
                                               read("fill").empty() ? "" : ", ", read("fill")));
        }
    }
    return formatTable(rows);
}

std::string asShellWord(const std::string& word) {
    if (word.find_first_of(" \t\"'\\$&()*;<>?[]|`#!{}") == std::string::npos) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

int initCommand(const InitArguments& arguments, bool json) {
    Proposal proposal =
        proposeProject({arguments.source, arguments.output, arguments.entry, arguments.guard});
    const ProjectText project(proposal.text, "");
    createProject(proposal);
    const ProjectReview review =
        reviewProject(proposal.project, proposal.text, {.kernel = project.kernel().back().key});

    std::vector<std::string>& notes = proposal.notes;
    if (!proposal.guardedSource.empty()) {
        notes.push_back(fmt::format("{} now has {} under #ifndef.", arguments.source,
                                    join(proposal.fixedMacros, ", ")));
    } else if (!proposal.fixedMacros.empty()) {
        notes.emplace_back("With --guard, `hone init` adds those #ifndef lines to the source.");
    }
    if (arguments.entry.empty() && proposal.kernels.size() > 1) {
        notes.push_back(
            fmt::format("The file has several kernels ({}). --entry chooses one, or several "
                        "between commas to launch in turn.",
                        join(proposal.kernels, ", ")));
    }
    for (const ProjectProblem& problem : review.problems) {
        notes.push_back("To mend before tuning: " + problem.cause);
    }
    const Count valid = review.valid.value_or(Count());
    if (json) {
        fmt::print("{}\n", jsonText({{"project", proposal.project.string()},
                                     {"kernel", proposal.kernel},
                                     {"kernels", proposal.kernels},
                                     {"valid", static_cast<double>(valid.value)},
                                     {"fixed_macros", proposal.fixedMacros},
                                     {"notes", notes}}));
        return 0;
    }
    fmt::print("Wrote {} for {}, with {} configuration{}. Hone guessed:\n{}",
               proposal.project.string(), proposal.kernel, valid.text(),
               valid.value == 1 ? "" : "s", guessesOf(project));
    for (const std::string& note : notes) fmt::print("{}\n", note);
    fmt::print("Check the guesses, then run: hone tune {}\n",
               asShellWord(proposal.project.string()));
    return 0;
}

}  // namespace hone::cli
