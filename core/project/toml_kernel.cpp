#include <fmt/core.h>

#include <algorithm>

#include "core/project/arguments.h"
#include "core/project/formats.h"
#include "core/project/names.h"
#include "core/project/parameters.h"
#include "core/search/strategy.h"

namespace hone {
namespace {

constexpr std::uint64_t newestFormat = 1;

void readConstants(Kernel& kernel, const Node& root, const Scope& replacements) {
    for (const Node& member : root.membersOf("constants")) {
        requireNewName(kernel, member.key, member);
        Value value =
            member.isText() ? member.expression().evaluate(kernel.constants) : member.literal();
        const auto replaced = replacements.find(member.key);
        if (replaced != replacements.end()) value = replaced->second;
        kernel.constants[member.key] = std::move(value);
    }
    requireConstants(kernel, replacements);
}

void readSpace(Kernel& kernel, const Node& table) {
    for (const Node& member : table.membersOf("parameters")) {
        if (member.kind != Node::Kind::Table) {
            addParameter(kernel, member.key, member);
            continue;
        }
        member.allowKeys("a parameter", {"values", "changes_problem"});
        const Node* changes = member.find("changes_problem");
        addParameter(kernel, member.key, member.at("values")).changesProblem =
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

/// The direction that a customary name or unit implies.
std::optional<Better> customaryDirection(const Metric& metric) {
    static const Names lower{"time", "energy", "cost", "loss", "s", "ms", "us", "ns", "j", "mj"};
    static const Names higher{"fitness", "flops", "gflops", "tflops"};
    for (const std::string& word : {lowerCase(metric.unit), lowerCase(metric.name)}) {
        if (contains(lower, word)) return Better::Lower;
        if (contains(higher, word)) return Better::Higher;
        for (const char* rate : {"/s", "/w", "/j", "_per_s", "_per_w", "_per_j"}) {
            if (word.ends_with(rate)) return Better::Higher;
        }
    }
    return std::nullopt;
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
    } else if (const auto direction = customaryDirection(user.metric)) {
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
    if (const Node* limit = table.find("timeout")) kernel.timeout = limit->duration();
    if (const Node* limit = table.find("compile_timeout"))
        kernel.compileTimeout = limit->duration();
    if (const Node* search = table.find("search")) readSearch(kernel, *search);
}

}  // namespace

std::vector<std::string> tomlKernelNames(const Node& root) {
    // First, since a newer format may well have keys that this one lacks.
    if (const Node* format = root.find("format");
        format != nullptr && format->wholeNumber(1) > newestFormat) {
        format->fail(
            fmt::format("this project has format {}, and this Hone reads format {}; "
                        "update Hone",
                        format->wholeNumber(1), newestFormat));
    }
    root.allowKeys("a project", {"format", "constants", "kernel"});
    Names names;
    for (const Node& member : root.membersOf("kernel")) {
        if (member.kind != Node::Kind::Table) {
            member.fail(
                fmt::format("'{}' belongs under a heading that names the kernel, such as "
                            "[kernel.my_kernel]",
                            member.key));
        }
        names.push_back(member.key);
    }
    if (names.empty()) root.fail("the project has no [kernel.NAME] table");
    return names;
}

void readTomlKernel(Kernel& kernel, const Node& root, const LoadOptions& options) {
    const Node& table = root.at("kernel").at(kernel.name);
    kernel.location = table.location;
    table.allowKeys("a kernel", {"source",       "language",        "entry",        "include",
                                 "options",      "defines",         "block",        "grid",
                                 "problem_size", "grid_divisors",   "shared_bytes", "parameters",
                                 "constraints",  "default",         "arguments",    "symbols",
                                 "tolerance",    "reference",       "bytes",        "flops",
                                 "metrics",      "objective",       "comparable",   "cache",
                                 "timeout",      "compile_timeout", "search",       "limits"});
    readConstants(kernel, root, options.constants);
    readSpace(kernel, table);
    if (options.spaceOnly) return;

    const ProjectFiles files(kernel.projectPath, options);
    if (const Node* given = table.find("default")) {
        kernel.defaultConfiguration = readDefault(kernel, *given);
    }
    readTomlPrograms(kernel, table, files);
    readTomlArguments(kernel, table, files);
    checkArguments(kernel);
    readMetrics(kernel, table);
    readSettings(kernel, table);
}

}  // namespace hone
