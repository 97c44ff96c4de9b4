#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/project/arguments.h"
#include "core/project/formats.h"
#include "core/project/geometry.h"
#include "core/project/names.h"
#include "core/project/options.h"
#include "core/project/parameters.h"
#include "core/project/source.h"
#include "core/space/space.h"

namespace hone {
namespace {

void note(Kernel& kernel, const Node& node, const std::string& sentence) {
    kernel.notes.push_back(node.location.prefix() + sentence);
}

/// Kernel Tuner's sizes may name ProblemSize, unless it depends on parameters itself.
void readProblemSize(Kernel& kernel, const Node* specification) {
    if (specification != nullptr && isKernelTunerDialect(*specification)) {
        const auto axes = axesOf(specification->at("ProblemSize"));
        Value::List sizes;
        for (const Node& axis : axes) {
            const Expression size = axis.expression();
            if (size.names().empty()) sizes.push_back(size.evaluate({}));
        }
        if (sizes.size() == axes.size()) kernel.constants["ProblemSize"] = {std::move(sizes)};
        kernel.problemSize = constantSize(kernel, specification->at("ProblemSize"));
    }
}

void readConfigurationSpace(Kernel& kernel, const Node& space) {
    noteUnknownKeys(kernel, space, {"TuningParameters", "Conditions"});
    ValueReader reader(kernel);
    for (const Node& item : space.at("TuningParameters").items()) {
        noteUnknownKeys(kernel, item, {"Name", "Type", "Values", "Default"});
        reader.addParameter(item.at("Name").text(), item.at("Values"));
    }
    const Names known = spaceNames(kernel);
    for (const Node& condition : space.itemsOf("Conditions")) {
        noteUnknownKeys(kernel, condition, {"Parameters", "Expression"});
        kernel.constraints.push_back(condition.at("Expression").expression(known));
    }
}

/// A Default is found as a value, as its text, and as a list of one.
std::optional<std::uint32_t> defaultIndex(const Parameter& parameter, const Node& given) {
    if (given.items().size() != 1) return std::nullopt;
    const Value value = given.items().front().literal();
    const std::string text = value.text();
    for (std::uint32_t index = 0; index < parameter.values.size(); ++index) {
        const Value& candidate = parameter.values[index];
        if (text == candidate.text() || text == "[" + candidate.literal() + "]") return index;
    }
    return valueIndex(parameter, value);
}

void readDefaultValues(Kernel& kernel, const Node& parameters) {
    Configuration configuration;
    bool anyGiven = false;
    for (const Node& item : parameters.items()) {
        const Parameter& parameter = kernel.parameters[configuration.size()];
        const Node* given = item.find("Default");
        const auto index = given != nullptr ? defaultIndex(parameter, *given) : 0U;
        if (!index) {
            note(kernel, item,
                 fmt::format("the Default of '{}' is not among its values, so there is no default "
                             "configuration",
                             parameter.name));
            return;
        }
        configuration.push_back(*index);
        anyGiven |= given != nullptr;
    }
    if (!anyGiven) return;
    if (const Expression* broken = brokenConstraint(kernel, configuration)) {
        note(kernel, parameters,
             fmt::format("the Default values break '{}', so there is no default configuration",
                         broken->text()));
        return;
    }
    kernel.defaultConfiguration = std::move(configuration);
}

Extent readAxes(const Node& table, const Names& known) {
    table.allowKeys("'" + table.key + "'", {"X", "Y", "Z"});
    const auto axis = [&](std::string_view name) {
        const Node* given = table.find(name);
        return given != nullptr ? given->expression(known) : Expression("1", table.location);
    };
    return {table.at("X").expression(known), axis("Y"), axis("Z")};
}

void readGeometry(Kernel& kernel, const Node& specification) {
    Step& step = kernel.program.steps.front();
    step.location = specification.location;
    if (isKernelTunerDialect(specification)) {
        const auto divisor = [&](std::string_view key) {
            return specification.itemsOf(key).empty() ? nullptr : specification.find(key);
        };
        step.block = namedBlock(kernel);
        step.grid = coveringGrid(blockNames(kernel), step.block,
                                 readExtent(specification.at("ProblemSize"), blockNames(kernel)),
                                 {divisor("GridDivX"), divisor("GridDivY"), divisor("GridDivZ")});
        if (const Node* global = specification.find("GlobalSize")) {
            note(kernel, *global,
                 "GlobalSize and LocalSize are passed over: ProblemSize and the block_size "
                 "parameters give the launch, as in Kernel Tuner");
        }
        return;
    }
    step.block = readAxes(specification.at("LocalSize"), spaceNames(kernel));
    step.grid = readAxes(specification.at("GlobalSize"), blockNames(kernel));
    const Node* type = specification.find("GlobalSizeType");
    const bool countsThreads = type != nullptr
                                   ? type->choice({"OpenCL", "CUDA", "Vulkan"}) == 0
                                   : kernel.program.source->language == Language::OpenCl;
    if (countsThreads) step.grid = coveringGrid(blockNames(kernel), step.block, step.grid, {});
}

void readCode(Kernel& kernel, const Node& specification, const ProjectFiles& files) {
    Program& program = kernel.program;
    const auto language =
        static_cast<Language>(specification.at("Language").choice({"CUDA", "OpenCL", "HIP"}));
    CompilerOptions compiler = readCompilerOptions(specification.itemsOf("CompilerOptions"), files);
    for (const std::string& option : compiler.options) {
        if (language == Language::OpenCl && option.starts_with("-std=")) {
            note(kernel, specification.at("CompilerOptions"),
                 fmt::format("'{}' is passed over: it is no OpenCL option", option));
        } else {
            program.options.push_back(escapeOption(option));
        }
    }

    const Node& file = specification.at("KernelFile");
    SourceRequest request{file.text(), file.location, language, std::move(compiler.includeFolders)};
    // Kernel Tuner also looks one folder up, and its benchmark hub relies on that.
    if (!files.exists(request.file) && files.exists(".." / request.file)) {
        request.file = ".." / request.file;
    }
    program.source = loadSource(files, request, kernel.notes);

    program.steps.front().entry = specification.at("KernelName").text();
    Names types;
    for (const Node& type : specification.itemsOf("KernelTypeNames")) types.push_back(type.text());
    if (!types.empty()) program.steps.front().entry += fmt::format("<{}>", join(types, ", "));
}

void readProgram(Kernel& kernel, const Node& specification, const ProjectFiles& files) {
    noteUnknownKeys(
        kernel, specification,
        {"Language", "KernelName", "KernelFile", "KernelTypeNames", "CompilerOptions", "GlobalSize",
         "LocalSize", "GlobalSizeType", "ProblemSize", "GridDivX", "GridDivY", "GridDivZ",
         "SharedMemory", "Arguments", "ReferenceArguments", "BenchmarkName"});
    kernel.program.location = specification.location;
    readCode(kernel, specification, files);
    readGeometry(kernel, specification);
    if (const Node* shared = specification.find("SharedMemory")) {
        Expression bytes = shared->expression(launchNames(kernel));
        if (bytes.text() != "0") kernel.program.steps.front().sharedBytes = std::move(bytes);
    }
}

void readSearchName(Kernel& kernel, const Node& search) {
    noteUnknownKeys(kernel, search, {"Name"});
    const Node& name = search.at("Name");
    const std::string lower = lowerCase(name.text());
    if (lower == "deterministic" || lower == "brute_force") {
        kernel.strategy = "exhaustive";
    } else if (lower == "random" || lower == "random_sample") {
        kernel.strategy = "random";
    } else {
        note(kernel, name, fmt::format("Hone searches its own way in place of '{}'", name.text()));
    }
}

/// The search stops at the first budget that is spent.
void readBudget(Kernel& kernel, const Node& budget) {
    const Node& value = budget.at("BudgetValue");
    const auto limit = [](auto& current, auto given) {
        current = std::min(current.value_or(given), given);
    };
    switch (budget.at("Type").choice(
        {"TuningDuration", "ConfigurationCount", "ConfigurationFraction"})) {
    case 0:
        limit(kernel.timeBudget, value.duration());
        break;
    case 1:
        limit(kernel.budget, value.wholeNumber(1));
        break;
    default:
        const double fraction = value.nonNegative();
        if (fraction == 0 || fraction > 1) value.fail("a fraction must be above 0 and at most 1");
        const Space space(kernel.parameters, kernel.constraints, kernel.constants);
        const double count = std::round(fraction * static_cast<double>(space.size().value));
        limit(kernel.budget, static_cast<std::uint64_t>(std::clamp(count, 1.0, 0x1p63)));
    }
}

}  // namespace

bool isKernelTunerDialect(const Node& specification) {
    return specification.find("ProblemSize") != nullptr;
}

void noteUnknownKeys(Kernel& kernel, const Node& table, const std::vector<std::string>& keys) {
    Names absent = keys;
    std::erase_if(absent, [&](const std::string& key) { return table.find(key) != nullptr; });
    for (const Node& member : table.members()) {
        if (contains(keys, member.key)) continue;
        const std::string hint = suggestion(member.key, absent);
        if (!hint.empty()) member.fail(fmt::format("unknown key '{}'{}", member.key, hint));
        note(kernel, member, fmt::format("'{}' is passed over", member.key));
    }
}

std::string t1KernelName(const Node& root) {
    for (const auto& [section, key] :
         {std::pair{"KernelSpecification", "KernelName"}, std::pair{"General", "BenchmarkName"}}) {
        const Node* table = root.find(section);
        if (table != nullptr && table->find(key) != nullptr) return table->at(key).text();
    }
    return std::filesystem::path(root.location.file).stem();
}

void readT1Kernel(Kernel& kernel, const Node& root, const LoadOptions& options) {
    noteUnknownKeys(kernel, root,
                    {"General", "ConfigurationSpace", "KernelSpecification", "Search", "Budget"});
    const Node& space = root.at("ConfigurationSpace");
    kernel.location = space.location;
    if (!options.constants.empty()) root.fail("a T1 file has no constants to replace");
    readProblemSize(kernel, root.find("KernelSpecification"));
    readConfigurationSpace(kernel, space);
    if (options.spaceOnly) return;

    const Node& specification = root.at("KernelSpecification");
    const ProjectFiles files(kernel.projectPath, options);
    kernel.location = specification.location;
    readDefaultValues(kernel, space.at("TuningParameters"));
    readProgram(kernel, specification, files);
    readT1Arguments(kernel, specification, files);
    checkArguments(kernel);
    if (const Node* search = root.find("Search")) readSearchName(kernel, *search);
    for (const Node& budget : root.itemsOf("Budget")) readBudget(kernel, budget);
    for (const Node& setting : root.membersOf("General")) {
        if (setting.key == "OutputFile" || setting.key == "Objective") {
            note(kernel, setting, fmt::format("'{}' is passed over", setting.key));
        }
    }
}

}  // namespace hone
