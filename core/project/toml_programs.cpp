#include <fmt/core.h>

#include "core/project/formats.h"
#include "core/project/geometry.h"
#include "core/project/names.h"
#include "core/project/options.h"
#include "core/project/parameters.h"
#include "core/project/source.h"

namespace hone {
namespace {

/// The keys of a program: its own, and for a reference kernel also those of the tuned one.
struct ProgramKeys {
    const Node& own;
    const Node& fallback;

    [[nodiscard]] const Node* inherited(std::string_view key) const {
        const Node* found = own.find(key);
        return found != nullptr ? found : fallback.find(key);
    }
    [[nodiscard]] std::span<const Node> inheritedItems(std::string_view key) const {
        const Node* found = inherited(key);
        return found != nullptr ? found->items() : std::span<const Node>();
    }
};

Language readLanguage(const ProgramKeys& keys, const Node& source) {
    if (const Node* language = keys.inherited("language")) {
        return static_cast<Language>(
            language->choice({languageNames.begin(), languageNames.end()}));
    }
    if (const auto language = languageOf(source.text())) return *language;
    source.fail(
        fmt::format("the extension of '{}' is not .cu or .cl; add language = \"cuda\" or "
                    "\"opencl\"",
                    source.text()));
}

void readCode(Program& program, Kernel& kernel, const ProgramKeys& keys,
              const ProjectFiles& files) {
    for (const Node& option : keys.inheritedItems("options")) {
        requireOptionNames(option, spaceNames(kernel));
    }
    CompilerOptions compiler = readCompilerOptions(keys.inheritedItems("options"), files);
    program.options = std::move(compiler.options);
    if (kernel.program.source && keys.own.find("source") == nullptr) {
        program.source = kernel.program.source;
        return;
    }
    const Node& source = keys.own.at("source");
    SourceRequest request{source.text(), source.location, readLanguage(keys, source),
                          std::move(compiler.includeFolders)};
    for (const Node& folder : keys.inheritedItems("include")) {
        std::error_code unreadable;
        if (!std::filesystem::is_directory(files.locate(folder.text()), unreadable)) {
            folder.fail(
                fmt::format("there is no folder '{}'", files.locate(folder.text()).string()));
        }
        request.includeFolders.emplace_back(folder.text());
    }
    program.source = loadSource(files, request, kernel.notes);
}

/// A table of macros and their expressions, or a list of constants that keep their names.
void readDefines(Program& program, const Kernel& kernel, const Node& defines) {
    const bool isTable = defines.kind == Node::Kind::Table;
    for (const Node& define : isTable ? defines.members() : defines.items()) {
        const std::string& name = isTable ? define.key : define.text();
        if (!isIdentifier(name)) define.fail(fmt::format("'{}' is not a macro's name", name));
        if (contains(launchNames(kernel), name) && !kernel.constants.contains(name)) {
            define.fail(fmt::format("'{}' is a macro already", name));
        }
        program.defines.emplace_back(name, define.expression(spaceNames(kernel)));
    }
}

Extent readGrid(const Kernel& kernel, const Extent& block, const ProgramKeys& keys) {
    const Node* divisorList = keys.own.find("grid_divisors");
    const Node* problem = keys.inherited("problem_size");
    const Node* grid = problem != nullptr ? keys.own.find("grid") : keys.inherited("grid");
    if (grid != nullptr) {
        if (divisorList != nullptr) divisorList->fail("give 'grid' or 'grid_divisors', not both");
        return readExtent(*grid, blockNames(kernel));
    }
    if (problem == nullptr) keys.own.fail("the kernel needs a 'problem_size' or a 'grid'");
    std::array<const Node*, 3> divisors{};
    if (divisorList != nullptr && divisorList->items().empty()) {
        divisors.fill(divisorList);
    } else if (divisorList != nullptr) {
        const auto given = axesOf(*divisorList);
        // Kernel Tuner lists the factors of one axis, which would silently give another grid here.
        if (given.size() > problem->items().size()) {
            divisorList->fail(
                "'grid_divisors' has more axes than 'problem_size'; write the "
                "factors of one axis as a product");
        }
        for (std::size_t axis = 0; axis < given.size(); ++axis) divisors[axis] = &given[axis];
    }
    return coveringGrid(kernel, block, readExtent(*problem, blockNames(kernel)), divisors);
}

Program readProgram(Kernel& kernel, const ProgramKeys& keys, const ProjectFiles& files) {
    Program program;
    program.location = keys.own.location;
    const Node* entry = keys.own.find("entry");
    program.entry = entry != nullptr ? entry->text() : kernel.name;
    readCode(program, kernel, keys, files);
    if (const Node* defines = keys.inherited("defines")) readDefines(program, kernel, *defines);
    const Node* block = keys.inherited("block");
    program.block = block != nullptr ? readExtent(*block, spaceNames(kernel)) : namedBlock(kernel);
    program.grid = readGrid(kernel, program.block, keys);
    if (const Node* shared = keys.own.find("shared_bytes")) {
        program.sharedBytes = shared->expression(launchNames(kernel));
    }
    return program;
}

Scope readReferenceParameters(const Kernel& kernel, const Node& table) {
    Scope values;
    bindValues(kernel.parameters,
               kernel.defaultConfiguration.value_or(Configuration(kernel.parameters.size())),
               values);
    for (const Parameter& parameter : kernel.parameters) {
        if (parameter.changesProblem) values.erase(parameter.name);
    }
    for (const Node& member : table.membersOf("parameters")) {
        if (kernel.parameters[parameterIndex(kernel, member)].changesProblem) {
            member.fail(
                fmt::format("'{}' changes the problem, so the reference takes each of its "
                            "values in turn",
                            member.key));
        }
        if (member.kind != Node::Kind::Scalar) {
            member.fail(fmt::format("the reference takes one value for '{}'", member.key));
        }
        values[member.key] = member.literal();
    }
    return values;
}

}  // namespace

void readTomlPrograms(Kernel& kernel, const Node& table, const ProjectFiles& files) {
    kernel.program = readProgram(kernel, {table, table}, files);
    const Node* reference = table.find("reference");
    if (reference == nullptr) return;
    reference->allowKeys("'reference'",
                         {"entry", "source", "parameters", "options", "defines", "block", "grid",
                          "problem_size", "grid_divisors", "shared_bytes"});
    Program program = readProgram(kernel, {*reference, table}, files);
    program.entry = reference->at("entry").text();
    if (program.source->language != kernel.program.source->language) {
        reference->fail("the reference must be in the kernel's language");
    }
    kernel.reference = {std::move(program), readReferenceParameters(kernel, *reference)};
}

}  // namespace hone
