#include "core/import/t1_project.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/authoring/toml_spelling.h"
#include "core/base/files.h"
#include "core/project/formats.h"
#include "core/project/geometry.h"
#include "core/project/names.h"
#include "core/project/options.h"
#include "core/trace/timeline/trace_file.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

/// In formulas it stands for a data file, followed by its number.
constexpr std::string_view dataFileMark = "'data file ";

std::string tomlOf(const Value& value) {
    return tomlValue({.scalar = value});
}

std::string tomlOf(const Expression& expression) {
    return tomlExpression(expression.text());
}

std::string tomlOf(const Extent& extent) {
    Names axes;
    for (const Expression& axis : extent) axes.push_back(tomlOf(axis));
    while (axes.size() > 1 && axes.back() == "1") axes.pop_back();
    return tomlList(axes);
}

std::string oneItemALine(const Names& items) {
    return fmt::format("[\n  {},\n]", join(items, ",\n  "));
}

Node& memberOf(Node& table, std::string_view key) {
    return table.children[&table.at(key) - table.children.data()];
}

/// The T1 reader gives a file its meaning, and this spells what that reader made of it.
class T1Converter {
public:
    T1Converter(const fs::path& file, const fs::path& project)
        : m_root(parseJson(readUnpacked(file), file)),
          m_files(file, m_options),
          m_folder(absolute(project).parent_path()) {
        m_kernel.projectPath = file;
        m_kernel.name = t1KernelName(m_root);
        standInForFiles(memberOf(m_root, "KernelSpecification"));
        readT1Kernel(m_kernel, m_root, m_options);
    }

    [[nodiscard]] const Kernel& kernel() const { return m_kernel; }

    std::string text() {
        m_text = "format = 1\n";
        if (!m_kernel.constants.empty()) m_text += "\n[constants]\n";
        for (const auto& [name, value] : m_kernel.constants) put(name, value.literal());
        m_text += fmt::format("\n[kernel.{}]\n", tomlKey(m_kernel.name));
        putCode();
        putLaunch();
        putSpace();
        putSearch();
        putArguments();
        m_text += fmt::format("\n[kernel.{}.parameters]\n", tomlKey(m_kernel.name));
        putParameters();
        return m_text;
    }

private:
    /// Converting needs the names of the files but not their content, so they may be elsewhere.
    void standInForFiles(Node& specification) {
        const fs::path source = specification.at("KernelFile").text();
        if (!m_files.exists(source) && !m_files.exists(".." / source)) {
            noteMissing(specification.at("KernelFile"));
            m_options.unsaved[absolute("." / m_files.locate(source)).lexically_normal()];
        }
        for (Node& list : specification.children) {
            if (list.key != "Arguments" && list.key != "ReferenceArguments") continue;
            for (Node& argument : list.children) {
                const Node* fill = argument.find("FillType");
                if (fill != nullptr && lowerCase(fill->text()) == "binaryraw")
                    standInForData(argument, list.key == "Arguments");
            }
        }
    }

    void standInForData(Node& argument, bool needsSize) {
        Node& source = memberOf(argument, "DataSource");
        if (!m_files.exists(source.text())) noteMissing(source);
        const Value mark{fmt::format("{}{}'", dataFileMark, m_dataFiles.size())};
        m_dataFiles[mark.text()] = source.text();
        source.scalar = mark;
        memberOf(argument, "FillType").scalar = {std::string("Generator")};
        if (needsSize && argument.find("Size") == nullptr)
            argument.children.push_back({.key = "Size", .scalar = mark});
    }

    void noteMissing(const Node& name) {
        m_kernel.notes.push_back(fmt::format("{}'{}' is missing, and the project needs it",
                                             name.location.prefix(),
                                             m_files.locate(name.text()).string()));
    }

    [[nodiscard]] const Node& specification() const { return m_root.at("KernelSpecification"); }

    /// From the project's folder.
    [[nodiscard]] std::string pathOf(const fs::path& name) const {
        if (name.is_absolute()) return name;
        const fs::path path = absolute("." / m_files.locate(name));
        return fs::relative(path.parent_path(), m_folder)
            .append(path.filename().native())
            .lexically_normal();
    }

    void put(std::string_view key, std::string_view value) {
        m_text += fmt::format("{} = {}\n", tomlKey(key), value);
    }

    void putCode() {
        const Program& program = m_kernel.program;
        const std::string& source = program.source->files.front().path;
        put("source", tomlString(pathOf(source)));
        if (languageOf(source) != program.source->language)
            put("language", tomlString(nameOf(program.source->language)));
        if (const std::string& entry = program.steps.front().entry;
            entry != splitVariant(m_kernel.name).first)
            put("entry", tomlString(entry));
        Names options;
        for (const std::string& option : program.options) options.push_back(tomlString(option));
        for (const fs::path& folder :
             readCompilerOptions(specification().itemsOf("CompilerOptions"), m_files)
                 .includeFolders)
            options.push_back(tomlString("-I" + pathOf(folder)));
        if (!options.empty()) put("options", tomlList(options));
    }

    void putProblemAndDivisors(const Step& step) {
        Names sizes;
        Names divisors;
        bool divides = false;
        for (const Node& size : axesOf(specification().at("ProblemSize"))) {
            const std::size_t axis = sizes.size();
            sizes.push_back(m_kernel.constants.contains("ProblemSize")
                                ? fmt::format("\"ProblemSize[{}]\"", axis)
                                : tomlOf(size.expression()));
            Names factors;
            for (const Node& factor : specification().itemsOf(std::string("GridDiv") + "XYZ"[axis]))
                factors.push_back(tomlOf(factor.expression()));
            divides |= !factors.empty();
            divisors.push_back(factors.empty() ? tomlOf(step.block[axis]) : tomlList(factors));
        }
        put("problem_size", tomlList(sizes));
        if (divides) put("grid_divisors", tomlList(divisors));
    }

    void putLaunch() {
        const Step& step = m_kernel.program.steps.front();
        if (isKernelTunerDialect(specification())) {
            putProblemAndDivisors(step);
        } else {
            Extent global;
            for (std::size_t axis = 0; axis < global.size(); ++axis) {
                const Node* size = specification().at("GlobalSize").find({&"XYZ"[axis], 1});
                global[axis] = size != nullptr ? size->expression() : Expression("1");
            }
            put("block", tomlOf(step.block));
            put(global[0].text() == step.grid[0].text() ? "grid" : "problem_size", tomlOf(global));
        }
        if (!step.sharedBytes.empty()) put("shared_bytes", tomlOf(step.sharedBytes));
    }

    void putSpace() {
        Names constraints;
        for (const Expression& constraint : m_kernel.constraints)
            constraints.push_back(tomlString(constraint.text()));
        if (!constraints.empty()) put("constraints", oneItemALine(constraints));
        if (!m_kernel.defaultConfiguration) return;
        TomlMembers values;
        for (const Parameter& parameter : m_kernel.parameters) {
            values.emplace_back(
                parameter.name,
                tomlOf(parameter.values[(*m_kernel.defaultConfiguration)[values.size()]]));
        }
        put("default", tomlTable(values));
    }

    void putSearch() {
        TomlMembers search;
        if (m_kernel.strategy) search.emplace_back("strategy", tomlString(*m_kernel.strategy));
        if (m_kernel.budget) search.emplace_back("budget", std::to_string(*m_kernel.budget));
        if (m_kernel.timeBudget)
            search.emplace_back("time", fmt::format("\"{}s\"", m_kernel.timeBudget->count()));
        if (!search.empty()) put("search", tomlTable(search));
    }

    [[nodiscard]] std::string contentOf(const Fill& fill) const {
        if (const auto file = m_dataFiles.find(fill.first.text()); file != m_dataFiles.end())
            return tomlTable({{"file", tomlString(pathOf(file->second))}});
        if (fill.kind == Fill::Kind::Formula) return tomlOf(fill.first);
        return tomlString(fmt::format("{}({}, {})",
                                      fill.kind == Fill::Kind::Normal ? "normal" : "uniform",
                                      fill.first.text(), fill.second.text()));
    }

    [[nodiscard]] TomlMembers membersOf(const Argument& argument) const {
        TomlMembers members{{"name", tomlString(argument.name)},
                            {"type", tomlString(argument.type.name())}};
        if (!argument.value.empty()) members.emplace_back("value", tomlOf(argument.value));
        if (!argument.size.empty() && argument.size.text().find(dataFileMark) == std::string::npos)
            members.emplace_back("size", tomlOf(argument.size));
        if (argument.kind == Argument::Kind::Local) members.emplace_back("local", "true");
        const Fill& fill = argument.fill;
        if (fill.kind != Fill::Kind::None) members.emplace_back("fill", contentOf(fill));
        if (!fill.second.empty() && fill.seed != hashBytes(argument.name).low)
            members.emplace_back("seed", std::to_string(fill.seed));
        if (argument.kind != Argument::Kind::Buffer) return members;

        constexpr std::array accesses{"read", "write", "read_write"};
        members.emplace_back("access",
                             tomlString(accesses.at(static_cast<std::size_t>(argument.access))));
        if (!argument.symbol.empty()) members.emplace_back("symbol", tomlString(argument.symbol));
        if (argument.expect.kind != Fill::Kind::None)
            members.emplace_back("expect", contentOf(argument.expect));
        TomlMembers tolerance;
        if (const auto part = argument.tolerance.relative)
            tolerance.emplace_back("relative", tomlOf(Value{*part}));
        if (const auto part = argument.tolerance.absolute)
            tolerance.emplace_back("absolute", tomlOf(Value{*part}));
        if (!tolerance.empty()) members.emplace_back("tolerance", tomlTable(tolerance));
        return members;
    }

    void putArguments() {
        Names arguments;
        Names symbols;
        for (const Argument& argument : m_kernel.arguments) {
            (argument.kind == Argument::Kind::Symbol ? symbols : arguments)
                .push_back(tomlTable(membersOf(argument)));
        }
        if (!arguments.empty()) put("arguments", oneItemALine(arguments));
        if (!symbols.empty()) put("symbols", oneItemALine(symbols));
    }

    void putParameters() {
        const auto given = m_root.at("ConfigurationSpace").at("TuningParameters").items();
        for (std::size_t at = 0; at < given.size(); ++at) {
            const Parameter& parameter = m_kernel.parameters[at];
            Names items;
            for (const Value& value : parameter.values) items.push_back(tomlOf(value));
            // A range says more than its values do, and is easier to change.
            const Node& written = given[at].at("Values");
            const bool isRange =
                written.isText() && written.text().find("range") != std::string::npos;
            const std::string values = isRange ? tomlString(written.text()) : tomlList(items);
            put(parameter.name, parameter.changesProblem
                                    ? tomlTable({{"values", values}, {"changes_problem", "true"}})
                                    : values);
        }
    }

    Node m_root;
    LoadOptions m_options;
    ProjectFiles m_files;
    fs::path m_folder;
    Kernel m_kernel;
    /// Their names, by their marks.
    std::map<std::string, std::string> m_dataFiles;
    std::string m_text;
};

}  // namespace

bool isT1File(const fs::path& file) {
    const TraceFile start(file);
    return start.block().find("\"ConfigurationSpace\"") != std::string_view::npos;
}

ConvertedProject convertT1(const fs::path& file, fs::path project) {
    if (project.empty()) {
        project =
            defaultDatabase(file.extension() == ".gz" ? fs::path(file).replace_extension() : file)
                .replace_extension(".toml");
    }
    if (exists(symlink_status(project)))
        throw InputError({project}, "it exists already; name another project with -o");
    if (lowerCase(project.extension().string()) == ".json")
        throw InputError({project}, "a project is TOML; name it NAME.hone.toml");
    T1Converter converter(file, project);
    writeFile(project, converter.text());
    return {project, converter.kernel().name, converter.kernel().notes};
}

}  // namespace hone
