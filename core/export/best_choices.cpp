#include "core/export/best_choices.h"

#include <fmt/format.h>

#include <algorithm>

namespace hone {
namespace {

/// The values of the parameters that change the problem, as text.
using ProblemValues = std::vector<std::string>;

std::map<ProblemValues, Result> winnersOf(const Store& store, const Run& run,
                                          const std::set<std::string>& problemNames) {
    std::vector<std::size_t> columns;
    for (const std::string& name : problemNames) {
        const auto found = std::ranges::find(run.parameters, name, &Parameter::name);
        // Which problem it solved is unknown.
        if (found == run.parameters.end()) return {};
        columns.push_back(found - run.parameters.begin());
    }
    const auto problemOf = [&](const Result& result) {
        ProblemValues values;
        for (const std::size_t at : columns)
            values.push_back(run.parameters[at].values[result.configuration[at]].text());
        return values;
    };
    std::map<ProblemValues, Result> winners;
    store.forEachResult(run, [&](const Result& result) {
        const std::optional<double> cost = costOf(run, result);
        if (!cost) return;
        Result& best = winners.try_emplace(problemOf(result), result).first->second;
        if (cost < costOf(run, best)) best = result;
    });
    for (const Finalist& finalist : store.finalists(run)) {
        if (finalist.winner && costOf(run, finalist.result))
            winners[problemOf(finalist.result)] = finalist.result;
    }
    return winners;
}

/// Equal for runs whose costs can be compared.
Hash groundsOf(const Store& store, const Run& run) {
    std::string grounds = run.metrics[run.objective].name;
    for (const Parameter& parameter : run.parameters) grounds += "\n" + parameter.name;
    for (const auto& [name, value] : run.replacedConstants)
        grounds += "\n" + name + value.literal();
    for (const SourceFile& file : store.files(run)) grounds += hashBytes(file.content).hex();
    // The hashes of the data files.
    grounds += run.command.substr(std::min(run.command.find('/'), run.command.size()));
    return hashBytes(grounds);
}

}  // namespace

const Value* BestChoice::value(std::string_view parameter) const {
    const auto found = std::ranges::find(run->parameters, parameter, &Parameter::name);
    if (found == run->parameters.end()) return nullptr;
    return &found->values[result.configuration[found - run->parameters.begin()]];
}

std::set<std::string> problemParameters(std::span<const Run> runs) {
    std::set<std::string> names;
    for (const Run& run : runs) {
        for (const Parameter& parameter : run.parameters) {
            if (parameter.changesProblem) names.insert(parameter.name);
        }
    }
    return names;
}

std::vector<BestChoice> bestChoices(const Store& store, std::span<const Run> runs,
                                    std::vector<std::string>& notes) {
    std::vector<const Run*> latestFirst;
    for (const Run& run : runs) latestFirst.push_back(&run);
    std::ranges::sort(latestFirst, std::greater(),
                      [](const Run* run) { return std::tie(run->started, run->id); });
    // Only our own runs know how the kernel is built.
    std::stable_partition(latestFirst.begin(), latestFirst.end(),
                          [](const Run* run) { return run->strategy != "imported"; });
    const auto rank = [](const Run& run, const Result& result) {
        return std::pair(run.checking == Checking::None, costOf(run, result));
    };
    const std::set<std::string> problemNames = problemParameters(runs);

    std::vector<BestChoice> choices;
    std::vector<Hash> grounds;
    std::map<std::tuple<std::string, std::vector<std::int64_t>, ProblemValues>, std::size_t> places;
    std::set<std::int64_t> outdated;
    for (const Run* run : latestFirst) {
        const Hash own = groundsOf(store, *run);
        for (const auto& [problem, result] : winnersOf(store, *run, problemNames)) {
            const auto [place, added] =
                places.try_emplace({run->deviceName, run->problemSize, problem}, choices.size());
            if (added) {
                choices.push_back({run, result});
                grounds.push_back(own);
            } else if (own != grounds[place->second]) {
                outdated.insert(run->id);
            } else if (BestChoice& held = choices[place->second];
                       rank(*run, result) < rank(*held.run, held.result)) {
                held = {run, result};
            }
        }
    }
    if (choices.empty()) throw InputError("no result can win, so there is no best configuration");
    if (!outdated.empty()) {
        notes.push_back(fmt::format(
            "Passed over for a run of other files, constants or parameters, on the same "
            "device and problem size: run {}.",
            fmt::join(outdated, ", ")));
    }
    if (std::ranges::any_of(choices, [](const BestChoice& choice) {
            return choice.run->checking == Checking::None;
        }))
        notes.emplace_back("Some winners come from runs whose outputs Hone did not check.");
    return choices;
}

}  // namespace hone
