#include <fmt/core.h>

#include <algorithm>

#include "core/project/formats.h"
#include "core/project/limits.h"
#include "core/project/names.h"
#include "core/project/options.h"
#include "core/project/parameters.h"
#include "core/project/source.h"

namespace hone {
namespace {

Language readLanguage(const Node& table) {
    if (const Node* language = table.find("language"))
        return static_cast<Language>(
            language->choice({languageNames.begin(), languageNames.end()}));
    if (const Node* generator = table.find("generator"))
        generator->fail("a generator needs the 'language' of what it prints");
    const Node& source = table.at("source");
    if (const auto language = languageOf(source.text())) return *language;
    source.fail(fmt::format(
        "the extension of '{}' doesn't tell its language; add language = \"cuda\" or another",
        source.text()));
}

Toolchain readToolchain(const Node& compiler, Language language) {
    const auto toolchain = static_cast<Toolchain>(compiler.choice({"auto", "nvcc", "hipcc"}));
    const bool suits = language == Language::Cpp ||
                       runsOn(language, toolchain == Toolchain::Nvcc ? Api::Cuda : Api::Hip);
    if (toolchain != Toolchain::Default && !suits)
        compiler.fail(
            fmt::format("{} cannot compile {} source here", compiler.text(), labelOf(language)));
    return toolchain;
}

/// The command's own files are kept, so that they are stored with a run and shown in the editor.
void readGenerator(Program& program, const Kernel& kernel, const Node& table,
                   const ProjectFiles& files) {
    const Node& command = table.at("generator");
    if (table.find("source") != nullptr) command.fail("give 'source' or 'generator', not both");
    if (command.kind != Node::Kind::List || command.items().empty())
        command.fail(
            "'generator' lists a program and its arguments, as in [\"python3\", \"make.py\", "
            "\"{tile}\"]");
    Source source{.language = readLanguage(table)};
    for (const Node& word : command.items()) {
        requireOptionNames(word, spaceNames(kernel));
        program.generator.push_back(word.text());
        if (word.text().starts_with('/') || !files.exists(word.text()) ||
            files.size(word.text()) > limits::sourceBytes)
            continue;
        std::string content = files.read(word.text(), word.location);
        if (content.find('\0') == std::string::npos)
            source.files.push_back({files.relative(word.text()), std::move(content)});
    }
    program.source = std::make_shared<const Source>(std::move(source));
}

void readCode(Program& program, Kernel& kernel, const Node& table, const ProjectFiles& files) {
    for (const Node& option : table.itemsOf("options"))
        requireOptionNames(option, spaceNames(kernel));
    CompilerOptions compiler = readCompilerOptions(table.itemsOf("options"), files);
    program.options = std::move(compiler.options);
    program.includeFolders = std::move(compiler.includeFolders);
    for (const Node& folder : table.itemsOf("include")) {
        std::error_code unreadable;
        if (!std::filesystem::is_directory(files.locate(folder.text()), unreadable)) {
            folder.fail(
                fmt::format("there is no folder '{}'", files.locate(folder.text()).string()));
        }
        program.includeFolders.emplace_back(folder.text());
    }
    if (table.find("generator") != nullptr) {
        readGenerator(program, kernel, table, files);
    } else if (kernel.program.source && table.find("source") == nullptr) {
        program.source = kernel.program.source;
        program.generator = kernel.program.generator;
    } else {
        const Node& source = table.at("source");
        program.source = loadSource(
            files, {source.text(), source.location, readLanguage(table), program.includeFolders},
            kernel.notes);
    }
    for (std::string& option : program.options) {
        if (isHost(program.source->language)) option = withLibrariesLocated(option, files);
    }
    if (const Node* given = table.find("compiler"))
        program.toolchain = readToolchain(*given, program.source->language);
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

Program readTomlProgram(Kernel& kernel, const Node& table, const ProjectFiles& files) {
    Program program{.location = table.location};
    readCode(program, kernel, table, files);
    if (const Node* defines = table.find("defines")) readDefines(program, kernel, *defines);
    program.steps = readTomlSteps(kernel, table, program.source->language);
    return program;
}

/// A reference's table, with what it takes from its kernel's.
Node completeReference(Node reference, const Node& table, Language kernelLanguage) {
    reference.allowKeys(
        "'reference'",
        {"entry", "source", "language", "compiler", "parameters", "options", "defines", "steps",
         "block", "grid", "problem_size", "grid_divisors", "shared_bytes", "threads"});
    if (reference.find("steps") == nullptr) static_cast<void>(reference.at("entry"));
    Names keys{"include", "defines"};
    const Node* source = reference.find("source");
    const std::optional<Language> implied =
        source != nullptr ? languageOf(source->text()) : kernelLanguage;
    const bool leavesDevice = !isHost(kernelLanguage) &&
                              (implied || reference.find("language") != nullptr) &&
                              source != nullptr && isHost(readLanguage(reference));
    if (!leavesDevice) {
        keys.insert(keys.end(),
                    {"block", table.find("problem_size") != nullptr ? "problem_size" : "grid"});
        if (reference.find("problem_size") != nullptr) keys.pop_back();
    }
    if (!leavesDevice &&
        (!isHost(kernelLanguage) || implied.value_or(kernelLanguage) == kernelLanguage))
        keys.insert(keys.end(), {"options", "language", "compiler"});
    for (const std::string& key : keys) {
        if (const Node* given = table.find(key); given != nullptr && reference.find(key) == nullptr)
            reference.children.push_back(*given);
    }
    return reference;
}

Scope readReferenceParameters(const Kernel& kernel, std::span<const Node> given) {
    Scope values;
    bindValues(kernel.parameters,
               kernel.defaultConfiguration.value_or(Configuration(kernel.parameters.size())),
               values);
    for (const Parameter& parameter : kernel.parameters) {
        if (const auto widest = widestType(kernel, parameter))
            values[parameter.name] = parameter.values[*widest];
        if (parameter.changesProblem) values.erase(parameter.name);
    }
    for (const Node& member : given) {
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

void readTomlPrograms(Kernel& kernel, const Node& table, const Node* variant,
                      const ProjectFiles& files) {
    kernel.program = readTomlProgram(kernel, table, files);
    const Node* reference = table.find("reference");
    if (reference == nullptr) return;
    const Language language = kernel.program.source->language;
    if (variant != nullptr && !variant->membersOf("parameters").empty())
        reference->fail("a variant with parameters cannot be the reference");
    Program program = readTomlProgram(
        kernel, variant != nullptr ? *variant : completeReference(*reference, table, language),
        files);
    program.seesParameters = variant == nullptr;
    const Language own = program.source->language;
    if (!isHost(own) && own != Language::Portable && own != language &&
        (language == Language::Portable || !runsOn(own, nativeApi(language))))
        reference->fail(
            "the reference must be in the kernel's language, portable, or a host function");
    if (isHost(language) && !isHost(own))
        reference->fail("the reference of a host function must be a host function");
    kernel.reference = {
        std::move(program),
        readReferenceParameters(kernel, variant != nullptr ? std::span<const Node>()
                                                           : reference->membersOf("parameters"))};
}

}  // namespace hone
