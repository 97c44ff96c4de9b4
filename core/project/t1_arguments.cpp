#include <fmt/core.h>

#include <algorithm>

#include "core/expr/syntax.h"
#include "core/project/arguments.h"
#include "core/project/formats.h"
#include "core/project/names.h"

namespace hone {
namespace {

/// In Kernel Tuner's sizes, max(name) and min(name) range over all of a parameter's values.
std::string withValueLists(std::string size, const Parameter& parameter) {
    const std::string list = Value{parameter.values}.literal();
    for (std::size_t open = size.find('('); open < std::min(size.size(), expr::maxCharacters);
         open = size.find('(', open + 1)) {
        const std::string_view text = size;
        const std::string_view before = trimmed(text.substr(0, open));
        const std::string_view operand = text.substr(open + 1, text.find(')', open) - open - 1);
        if ((before.ends_with("max") || before.ends_with("min")) &&
            trimmed(operand) == parameter.name) {
            size.replace(open + 1, operand.size(), list);
            open += list.size();
        }
    }
    return size;
}

Tolerance readThreshold(Kernel& kernel, const Node& reference) {
    const Node* threshold = reference.find("ValidationThreshold");
    if (threshold == nullptr) return {};
    const Node* given = reference.find("ValidationMethod");
    const Names methods{"SideBySideComparison", "SideBySideRelativeComparison",
                        "AbsoluteDifference"};
    const std::size_t method = given != nullptr ? given->choice(methods) : 0;
    // KTT's relative comparison lets any difference up to 1e-4 pass.
    if (method == 1) return {.relative = threshold->nonNegative(), .absolute = 1e-4};
    if (method == 2) {
        kernel.notes.push_back(threshold->location.prefix() +
                               "the threshold applies to each element, not to their sum");
    }
    return {.relative = 0, .absolute = threshold->nonNegative()};
}

class T1ArgumentReader {
public:
    T1ArgumentReader(Kernel& kernel, const Node& specification, const ProjectFiles& files)
        : m_kernel(kernel), m_files(files), m_kernelTuner(isKernelTunerDialect(specification)) {}

    void addArgument(const Node& table) {
        noteUnknownKeys(m_kernel, table,
                        {"Name", "Type", "TypeSize", "Size", "MemoryType", "MemType", "AccessType",
                         "FillType", "FillValue", "DataSource", "RandomSeed", "Output"});
        const Node* name = table.find("Name");
        const std::string given = name != nullptr ? name->text() : "";
        Argument argument{
            .name =
                isIdentifier(given) ? given : fmt::format("argument{}", m_givenNames.size() + 1),
            .kind = static_cast<Argument::Kind>(
                table.at("MemoryType").choice({"Vector", "Scalar", "Local", "Symbol"})),
            .location = table.location};
        readTypeAndSize(argument, table);
        if (argument.kind == Argument::Kind::Local && isCuda()) {
            addSharedMemory(argument, table);
            return;
        }
        if (argument.kind == Argument::Kind::Scalar) {
            argument.value = table.at("FillValue").expression();
        } else if (argument.kind != Argument::Kind::Local) {
            argument.fill = readFill(argument, table);
        }
        if (argument.kind == Argument::Kind::Buffer) readRole(argument, table);
        m_givenNames.push_back(given);
        m_kernel.arguments.push_back(std::move(argument));
    }

    void addReference(const Node& table) {
        noteUnknownKeys(m_kernel, table,
                        {"Name", "TargetName", "FillType", "FillValue", "DataSource", "RandomSeed",
                         "ValidationMethod", "ValidationThreshold"});
        const Node& target = table.at("TargetName");
        const auto found = std::ranges::find(m_givenNames, target.text());
        if (found == m_givenNames.end()) {
            target.fail(fmt::format("there is no argument '{}'{}", target.text(),
                                    suggestion(target.text(), m_givenNames)));
        }
        Argument& argument = m_kernel.arguments[found - m_givenNames.begin()];
        if (argument.kind != Argument::Kind::Buffer) target.fail("only a Vector can be checked");
        argument.expect = readFill(argument, table);
        if (argument.expect.kind != Fill::Kind::Formula &&
            argument.expect.kind != Fill::Kind::File) {
            table.fail("a reference needs the FillType Constant, Generator or BinaryRaw");
        }
        argument.tolerance = readThreshold(m_kernel, table);
    }

private:
    [[nodiscard]] bool isCuda() const {
        return m_kernel.program.source->language != Language::OpenCl;
    }

    void readTypeAndSize(Argument& argument, const Node& table) {
        const Node& type = table.at("Type");
        const bool isScalar = argument.kind == Argument::Kind::Scalar;
        const bool isBytes = type.text() == "custom" && !isScalar;
        argument.type =
            isBytes ? DataType{ScalarType::UInt8} : parseDataType(type.text(), type.location);
        const Node* size = table.find("Size");
        if (size == nullptr && argument.kind == Argument::Kind::Symbol &&
            table.find("DataSource") == nullptr) {
            argument.size = Expression("1", table.location);
        }
        if (size == nullptr || isScalar) return;

        const Expression given = size->expression();
        const Names names = given.names();
        std::string text = given.text();
        for (Parameter& parameter : m_kernel.parameters) {
            if (!contains(names, parameter.name)) continue;
            text = withValueLists(text, parameter);
            parameter.changesProblem |= argument.kind != Argument::Kind::Local;
        }
        if (isBytes) text = fmt::format("({}) * {}", text, table.at("TypeSize").wholeNumber(1));
        argument.size = Expression(text, size->location);
    }

    /// KTT passes no argument for CUDA's local memory, and adds it to the dynamic shared memory.
    void addSharedMemory(const Argument& local, const Node& table) {
        Expression& shared = m_kernel.program.steps.front().sharedBytes;
        if (local.size.empty()) table.fail("local memory needs a Size");
        shared =
            Expression(fmt::format("({}) + ({}) * {}", shared.empty() ? "0" : shared.text(),
                                   local.size.text(), sizeOf(local.type.scalar) * local.type.lanes),
                       local.size.location());
        shared.requireNames(launchNames(m_kernel));
    }

    [[nodiscard]] Fill readRandom(const Argument& argument, const Node& table) const {
        const Node* given = table.find("FillValue");
        const double bound = given != nullptr ? given->expression().number({}) : 1;
        if (!m_kernelTuner && bound == 0) return formulaFill(*given);
        const auto text = [](double number) { return Value{number}.literal(); };
        Fill fill = m_kernelTuner
                        ? randomFill(argument, Fill::Kind::Normal, "0", "1", table.location)
                        : randomFill(argument, Fill::Kind::Uniform, text(std::min(bound, 0.0)),
                                     text(std::max(bound, 0.0)), table.location);
        if (const Node* seed = table.find("RandomSeed")) fill.seed = seed->wholeNumber(0);
        return fill;
    }

    Fill readFill(Argument& argument, const Node& table) {
        const Node* type = table.find("FillType");
        if (type == nullptr && table.find("FillValue") == nullptr) return {};
        const Names types{"Constant", "Random", "Generator", "BinaryRaw"};
        switch (type != nullptr ? type->choice(types) : 0) {
        case 0:
            return formulaFill(table.at("FillValue"));
        case 1:
            return readRandom(argument, table);
        case 2:
            return formulaFill(table.at("DataSource"));
        default:
            return fileFill(m_kernel, argument, table.at("DataSource"), m_files);
        }
    }

    void readRole(Argument& argument, const Node& table) const {
        argument.access =
            argument.fill.kind == Fill::Kind::None ? Access::Write : Access::ReadWrite;
        if (const Node* access = table.find("AccessType")) {
            argument.access =
                static_cast<Access>(access->choice({"ReadOnly", "WriteOnly", "ReadWrite"}));
        }
        const Node* memory = table.find("MemType");
        if (memory != nullptr && memory->text() == "Constant" && isCuda()) {
            argument.symbol = argument.name;
        }
    }

    Kernel& m_kernel;
    const ProjectFiles& m_files;
    bool m_kernelTuner;
    /// For each of Kernel::arguments, its Name in the file, which may be absent or no identifier.
    Names m_givenNames;
};

}  // namespace

void readT1Arguments(Kernel& kernel, const Node& specification, const ProjectFiles& files) {
    T1ArgumentReader reader(kernel, specification, files);
    for (const Node& item : specification.itemsOf("Arguments")) reader.addArgument(item);
    for (const Node& item : specification.itemsOf("ReferenceArguments")) reader.addReference(item);
}

}  // namespace hone
