#include <fmt/core.h>

#include <algorithm>

#include "core/measure/direction.h"
#include "core/project/arguments.h"
#include "core/project/formats.h"
#include "core/project/geometry.h"
#include "core/project/names.h"
#include "core/project/parameters.h"
#include "core/project/probe_settings.h"
#include "core/search/strategy.h"

namespace hone {
namespace {

void requireConstants(const Kernel& kernel, const Scope& replacements) {
    Names names;
    for (const auto& [name, value] : kernel.constants) names.push_back(name);
    for (const auto& [name, value] : replacements) {
        if (contains(names, name)) continue;
        throw InputError({kernel.projectPath},
                         fmt::format("there is no constant '{}'{}", name, suggestion(name, names)));
    }
}

void readSpace(Kernel& kernel, const Node& root, const Node& table, const Scope& replacements) {
    ValueReader reader(kernel);
    for (const Node* owner : {&root, &table}) {
        for (const Node& member : owner->membersOf("constants"))
            reader.addConstant(member, replacements);
    }
    requireConstants(kernel, replacements);
    for (const Node& member : table.membersOf("parameters")) {
        if (member.kind != Node::Kind::Table) {
            reader.addParameter(member.key, member);
            continue;
        }
        member.allowKeys("a parameter", {"values", "changes_problem"});
        const Node* changes = member.find("changes_problem");
        reader.addParameter(member.key, member.at("values")).changesProblem =
            changes != nullptr && changes->flag();
    }
    const Names known = spaceNames(kernel);
    for (const Node& item : table.itemsOf("constraints")) {
        kernel.constraints.push_back(item.expression(known));
    }
}

Configuration readDefault(const Kernel& kernel, const Node& table) {
    Configuration configuration(kernel.parameters.size());
    for (const Node& member : table.members()) {
        const std::size_t index = parameterIndex(kernel, member);
        const auto position = valueIndex(kernel.parameters[index], member.literal());
        if (!position) {
            member.fail(fmt::format("the default {} is not among the values of '{}'",
                                    member.literal().literal(), member.key));
        }
        configuration[index] = *position;
    }
    if (const Expression* broken = brokenConstraint(kernel, configuration)) {
        table.fail(fmt::format("the default configuration ({}) breaks the constraint '{}'",
                               describe(kernel.parameters, configuration), broken->text()));
    }
    return configuration;
}

UserMetric readMetric(const Node& member, const Names& known, bool isObjective) {
    UserMetric user{.metric = {.name = member.key, .label = member.key}};
    const Node* formula = &member;
    const Node* better = nullptr;
    if (member.kind == Node::Kind::Table) {
        member.allowKeys("a metric", {"formula", "unit", "better", "label"});
        formula = &member.at("formula");
        better = member.find("better");
        if (const Node* unit = member.find("unit")) user.metric.unit = unit->text();
        if (const Node* label = member.find("label")) user.metric.label = label->text();
    }
    user.formula = formula->expression(known);
    if (better != nullptr) {
        user.metric.better = static_cast<Better>(better->choice({"lower", "higher"}));
    } else if (const auto direction = impliedDirection(user.metric)) {
        user.metric.better = *direction;
    } else if (isObjective) {
        member.fail(
            fmt::format("'{}' is the objective, so it needs better = \"lower\" or "
                        "\"higher\" beside its formula",
                        member.key));
    }
    return user;
}

/// Fails where `name` is a built-in rate whose amount of work the project leaves out.
void requireWork(const Kernel& kernel, const std::string& name, const Node& user) {
    const auto require = [&](metric::Index rate, const Expression& work, std::string_view key) {
        if (name == builtinMetrics()[rate].name && work.empty()) {
            user.fail(fmt::format("'{}' needs the kernel's '{}'", name, key));
        }
    };
    require(metric::Bandwidth, kernel.bytes, "bytes");
    require(metric::Throughput, kernel.flops, "flops");
}

void readMetrics(Kernel& kernel, const Node& table) {
    Names known = launchNames(kernel);
    if (const Node* bytes = table.find("bytes")) kernel.bytes = bytes->expression(known);
    if (const Node* flops = table.find("flops")) kernel.flops = flops->expression(known);
    Names objectives;
    for (const Node& objective : table.itemsOf("objective")) objectives.push_back(objective.text());

    std::vector<Metric> metrics = builtinMetrics();
    for (const std::string& counter : kernel.counters) metrics.push_back(counterMetric(counter));
    for (const Metric& metric : metrics) known.push_back(metric.name);
    for (const Node& member : table.membersOf("metrics")) {
        requireNewName(kernel, member.key, member);
        if (contains(known, member.key)) member.fail(fmt::format("'{}' is built in", member.key));
        const UserMetric& user = kernel.metrics.emplace_back(
            readMetric(member, known, contains(objectives, member.key)));
        for (const std::string& name : user.formula.names()) requireWork(kernel, name, member);
        metrics.push_back(user.metric);
        known.push_back(member.key);
    }
    Names names;
    for (const Metric& metric : metrics) names.push_back(metric.name);
    for (bool first = true; const Node& objective : table.itemsOf("objective")) {
        const auto exact = std::ranges::find(metrics, objective.text(), &Metric::name);
        const Metric& chosen = exact != metrics.end() ? *exact : metrics[objective.choice(names)];
        requireWork(kernel, chosen.name, objective);
        if (std::exchange(first, false)) {
            kernel.objective = chosen.name;
            kernel.comparable = chosen.better == Better::Higher;
        } else if (chosen.name == kernel.objective ||
                   contains(kernel.otherObjectives, chosen.name)) {
            objective.fail(fmt::format("'{}' is an objective twice", chosen.name));
        } else {
            kernel.otherObjectives.push_back(chosen.name);
        }
    }
    for (const Node& limit : table.itemsOf("limits")) {
        for (const std::string& name : kernel.limits.emplace_back(limit.expression(known)).names())
            requireWork(kernel, name, limit);
    }
    if (const Node* comparable = table.find("comparable")) kernel.comparable = comparable->flag();
}

/// Errors cost a copy to the host for each result, so they are measured where precision is in play.
void readAccuracy(Kernel& kernel, const Node& table) {
    Names named = kernel.otherObjectives;
    named.push_back(kernel.objective);
    std::vector<Expression> formulas = kernel.limits;
    for (const UserMetric& user : kernel.metrics) formulas.push_back(user.formula);
    for (const Expression& formula : formulas)
        std::ranges::copy(formula.names(), std::back_inserter(named));
    const bool needed =
        std::any_of(builtinMetrics().begin() + metric::AbsoluteError,
                    builtinMetrics().begin() + metric::NormalisedError + 1,
                    [&](const Metric& error) { return contains(named, error.name); });
    const bool narrow = std::ranges::any_of(kernel.arguments, [](const Argument& argument) {
        return isFloat(argument.type.scalar) &&
               (!argument.typeParameter.empty() || sizeOf(argument.type.scalar) < 4);
    });
    const Node* given = table.find("errors");
    kernel.measuresError = given != nullptr ? given->flag() : needed || narrow;
    if (given != nullptr && needed && !kernel.measuresError)
        given->fail("the project names an error metric, so errors must be measured");
    if (needed && !kernel.reference && !kernel.defaultConfiguration &&
        std::ranges::none_of(kernel.arguments, [](const Argument& argument) {
            return argument.expect.kind != Fill::Kind::None || !argument.check.empty();
        })) {
        table.fail(
            "an error metric needs something to compare with: an 'expect', a 'reference' or a "
            "'default'");
    }
}

void readTiming(Kernel& kernel, const Node& table) {
    constexpr std::int64_t mostReps = 1'000'000;
    if (const Node* graph = table.find("graph")) kernel.graph = graph->flag();
    if (const Node* checksum = table.find("checksum")) {
        Names known = launchNames(kernel);
        for (const Argument& argument : kernel.arguments) {
            if (argument.kind == Argument::Kind::Scalar || argument.access != Access::Read)
                known.push_back(argument.name);
        }
        kernel.checksum = checksum->expression(known);
    }
    const Node* timing = table.find("timing");
    if (timing == nullptr || timing->choice({"launch", "reps"}) == 0) return;
    if (!kernel.constants.contains("reps"))
        timing->fail("timing = \"reps\" needs a constant named 'reps'");
    const std::int64_t reps = Expression("reps", timing->location).integer(kernel.constants);
    if (reps < 1 || reps > mostReps)
        timing->fail(fmt::format("'reps' must be from 1 to {}, not {}", mostReps, reps));
    if (!kernel.warmCache && table.find("cache") != nullptr)
        timing->fail("reps follow each other, so the cache cannot be cold");
    kernel.reps = reps;
    kernel.warmCache = true;
}

void readSearch(Kernel& kernel, const Node& search) {
    search.allowKeys("'search'", {"strategy", "budget", "time", "seed"});
    if (const Node* strategy = search.find("strategy")) {
        const Names names = strategyNames();
        kernel.strategy = names[strategy->choice(names)];
    }
    if (const Node* budget = search.find("budget")) kernel.budget = budget->wholeNumber(1);
    if (const Node* time = search.find("time")) kernel.timeBudget = time->duration();
    if (const Node* seed = search.find("seed")) kernel.seed = seed->wholeNumber(0);
}

void readSettings(Kernel& kernel, const Node& table) {
    if (const Node* cache = table.find("cache")) {
        kernel.warmCache = cache->choice({"cold", "warm"}) == 1;
    }
    readTiming(kernel, table);
    if (const Node* limit = table.find("timeout")) kernel.timeout = limit->duration();
    if (const Node* limit = table.find("compile_timeout"))
        kernel.compileTimeout = limit->duration();
    if (const Node* search = table.find("search")) readSearch(kernel, *search);
}

}  // namespace

void readTomlKernel(Kernel& kernel, const Node& root, const LoadOptions& options) {
    const Node table = resolveKernelTable(root, kernel.name);
    kernel.location = table.location;
    // clang-format off
    table.allowKeys("a kernel", {
        "variants", "constants", "group", "features",
        "source", "generator", "language", "compiler", "include", "options", "defines",
        "entry", "steps", "block", "grid", "problem_size", "grid_divisors", "shared_bytes",
        "cluster", "cooperative", "starts_early", "threads",
        "parameters", "constraints", "default", "arguments", "buffers", "symbols",
        "tolerance", "reference", "errors", "checksum",
        "bytes", "flops", "metrics", "objective", "limits", "comparable", "energy", "counters",
        "cache", "timing", "graph", "timeout", "compile_timeout", "search"});
    // clang-format on
    if (const Node* group = table.find("group")) kernel.group = group->text();
    for (const Node& feature : table.itemsOf("features")) kernel.features.push_back(feature.text());
    readSpace(kernel, root, table, options.constants);
    if (options.spaceOnly) return;

    const ProjectFiles files(kernel.projectPath, options);
    if (const Node* given = table.find("default")) {
        kernel.defaultConfiguration = readDefault(kernel, *given);
    }
    readTomlArguments(kernel, table, files);
    const Node* reference = table.find("reference");
    std::optional<Node> variant;
    if (reference != nullptr && reference->isText())
        variant =
            resolveKernelTable(root, splitVariant(kernel.name).first + "/" + reference->text());
    readTomlPrograms(kernel, table, variant ? &*variant : nullptr, files);
    if (const Node* size = table.find("problem_size"))
        kernel.problemSize = constantSize(kernel, *size);
    checkArguments(kernel);
    readCounters(kernel, table);
    readMetrics(kernel, table);
    readEnergy(kernel, table);
    readAccuracy(kernel, table);
    readSettings(kernel, table);
}

}  // namespace hone
