#include "core/project/arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/data/npy.h"
#include "core/project/names.h"

namespace hone {
namespace {

/// Floats may be rounded to a narrower float; no other value may change.
std::string convert(NpyArray array, ScalarType type, const Node& name) {
    if (array.type == type) return std::move(array.bytes);
    const ArrayView from{array.type, array.bytes.data(), array.bytes.size() / sizeOf(array.type)};
    std::string converted(from.count * sizeOf(type), '\0');
    convertScalars(from, type, converted.data());
    parallelFor(from.count, 1 << 14, [&](std::size_t first, std::size_t last) {
        const std::size_t count = last - first;
        std::vector<double> before(count);
        loadScalars(from, first, count, before.data());
        std::vector<double> after(count);
        loadScalars({type, converted.data(), from.count}, first, count, after.data());
        for (std::size_t at = 0; at < count; ++at) {
            if (isFloat(type) ? std::isinf(before[at]) == std::isinf(after[at])
                              : before[at] == after[at]) {
                continue;
            }
            name.fail(fmt::format("element {} of '{}' is {}, which {} cannot hold", first + at,
                                  name.text(), before[at], nameOf(type)));
        }
    });
    return converted;
}

/// The scalars in a .npy file or a raw one.
std::string readScalars(const Node& name, ScalarType type, const ProjectFiles& files) {
    const std::string extension =
        lowerCase(std::filesystem::path(name.text()).extension().string());
    // Text is fair input for a kernel that works on bytes.
    if (extension == ".npz" ||
        (sizeOf(type) > 1 && contains(Names{".csv", ".tsv", ".txt"}, extension))) {
        name.fail(
            fmt::format("Hone reads .npy files and raw values, not {} files; save the array "
                        "with numpy.save",
                        extension));
    }
    try {
        std::string bytes = files.read(name.text(), name.location);
        if (extension != ".npy" && !isNpy(bytes)) return bytes;
        NpyArray array = parseNpy(bytes, name.location);
        std::string().swap(bytes);
        return convert(std::move(array), type, name);
    } catch (const std::bad_alloc&) {
        name.fail(fmt::format("there is too little memory to convert '{}'", name.text()));
    }
}

bool isConstant(const Expression& expression, const Kernel& kernel) {
    return std::ranges::all_of(expression.names(), [&](const std::string& name) {
        return kernel.constants.contains(name);
    });
}

/// A fill's formula may be a misspelt or misplaced "random".
void requireFormulaNames(const Expression& formula, Names known) {
    if (contains(formula.names(), "random") && !contains(known, "random")) {
        throw InputError(formula.location(),
                         "'random' is a whole fill, not part of a formula; for another range, "
                         "write uniform(low, high)");
    }
    known.emplace_back("random");
    formula.requireNames(known);
}

[[noreturn]] void reject(const Argument& argument, std::string_view cause) {
    throw InputError(argument.location, fmt::format("argument '{}' {}", argument.name, cause));
}

void checkView(const Argument& view, const Kernel& kernel) {
    const Language language = kernel.program.source->language;
    if (language != Language::Cuda && language != Language::Hip)
        reject(view, "is a texture or a tensor map, which need CUDA or HIP source");
    const auto buffer = std::ranges::find(kernel.arguments, view.members.front(), &Argument::name);
    if (buffer == kernel.arguments.end() || buffer->kind != Argument::Kind::Buffer)
        reject(view, fmt::format("is a view of '{}', which is no buffer; list it in 'buffers'",
                                 view.members.front()));
    if (view.kind == Argument::Kind::Texture && buffer->access != Access::Read)
        reject(view, "is a texture, so its buffer must be only read");
}

void checkRoles(const Argument& argument, const Kernel& kernel) {
    const Language language = kernel.program.source->language;
    if (argument.kind == Argument::Kind::Scalar || argument.kind == Argument::Kind::Struct) return;
    if (!argument.members.empty()) return checkView(argument, kernel);
    if (argument.size.empty()) reject(argument, "needs a size, or a value if it is a scalar");
    if (argument.kind == Argument::Kind::Local) {
        if (language == Language::OpenCl) return;
        reject(argument, "is local memory, which is OpenCL's; CUDA has 'shared_bytes'");
    }
    if (runsOn(language, Api::OpenCl) &&
        (argument.kind == Argument::Kind::Symbol || !argument.symbol.empty())) {
        reject(argument, "fills a symbol, which OpenCL cannot do; pass a __constant pointer");
    }
    if (isHost(language) && (argument.kind == Argument::Kind::Symbol || !argument.symbol.empty()))
        reject(argument, "fills a symbol, which host code cannot have; pass a pointer");
    if (argument.access != Access::Write && argument.access != Access::Scratch &&
        argument.fill.kind == Fill::Kind::None) {
        reject(argument, "is read by the kernel, so it needs a fill");
    }
    const bool expected = argument.expect.kind != Fill::Kind::None;
    if (argument.access == Access::Read && (expected || !argument.check.empty())) {
        reject(argument, "is only read, so it has no result to check");
    }
    if (argument.access == Access::Scratch && (expected || !argument.check.empty()))
        reject(argument, "is scratch, so it has no result to check");
    if (!argument.where.empty() && !expected) reject(argument, "has 'where' but no 'expect'");
}

/// A statement about `subject` sees other buffers as they were before the launch.
void requireFilled(const Expression& statement, const Kernel& kernel, const Argument* subject) {
    if (statement.empty()) return;
    const Names names = statement.names();
    for (const Argument& other : kernel.arguments) {
        if (other.kind != Argument::Kind::Buffer || other.fill.kind != Fill::Kind::None ||
            &other == subject || !contains(names, other.name)) {
            continue;
        }
        throw InputError(statement.location(),
                         fmt::format("'{}' stands for its content before the launch here, but it "
                                     "has no fill",
                                     other.name));
    }
}

/// A formula may read buffers whose own fills read none.
void checkFill(const Argument& argument, Fill Argument::*which, const Kernel& kernel, Names known) {
    const Fill& fill = argument.*which;
    fill.second.requireNames(known);
    if (fill.kind != Fill::Kind::Formula) return fill.first.requireNames(known);
    const auto readsBuffer = [&](const Fill& other) {
        const Names names = other.first.names();
        return std::ranges::any_of(kernel.arguments, [&](const Argument& read) {
            return read.kind == Argument::Kind::Buffer && contains(names, read.name);
        });
    };
    for (const std::string& name : fill.first.names()) {
        const auto other = std::ranges::find(kernel.arguments, name, &Argument::name);
        if (other == kernel.arguments.end() || other->kind != Argument::Kind::Buffer) continue;
        if (other->fill.kind == Fill::Kind::None || readsBuffer(other->fill) ||
            readsBuffer(other->timingFill))
            reject(argument,
                   fmt::format("is filled from '{}', which then needs a fill that reads no buffer",
                               name));
        known.push_back(name);
    }
    known.emplace_back("i");
    requireFormulaNames(fill.first, known);
}

void checkExpressions(const Argument& argument, const Kernel& kernel) {
    const auto withIndex = [](Names names) {
        names.emplace_back("i");
        return names;
    };
    Names known = launchNames(kernel);
    argument.size.requireNames(known);
    argument.value.requireNames(known);

    for (const Argument& other : kernel.arguments) {
        if (other.kind == Argument::Kind::Scalar) known.push_back(other.name);
    }
    checkFill(argument, &Argument::fill, kernel, known);
    checkFill(argument, &Argument::timingFill, kernel, known);

    for (const Argument& other : kernel.arguments) {
        if (other.kind == Argument::Kind::Buffer || other.kind == Argument::Kind::Symbol)
            known.push_back(other.name);
    }
    for (const Expression* statement : {&argument.expect.first, &argument.where}) {
        statement->requireNames(withIndex(known));
        requireFilled(*statement, kernel, nullptr);
    }
    argument.check.requireNames(known);
    requireFilled(argument.check, kernel, &argument);
}

}  // namespace

Fill formulaFill(const Node& formula) {
    if (formula.kind == Node::Kind::List) {
        formula.fail(
            fmt::format("'{}' gives one element at a time; index a list, as in "
                        "\"[1, 2, 3][i]\"",
                        formula.key));
    }
    return {
        .kind = Fill::Kind::Formula, .first = formula.expression(), .location = formula.location};
}

Fill randomFill(const Argument& argument, Fill::Kind kind, const std::string& first,
                const std::string& second, const Location& location) {
    return {.kind = kind,
            .first = Expression(first, location),
            .second = Expression(second, location),
            .seed = hashBytes(argument.name).low,
            .location = location};
}

Fill fileFill(Kernel& kernel, Argument& argument, const Node& name, const ProjectFiles& files) {
    std::string bytes = readScalars(name, argument.type.scalar, files);
    const std::size_t elementSize = sizeOf(argument.type.scalar) * argument.type.lanes;
    const auto count = static_cast<std::int64_t>(bytes.size() / elementSize);
    if (count == 0 || bytes.size() % elementSize != 0) {
        name.fail(fmt::format("'{}' has {} bytes of data, which is not one or more whole {} values",
                              name.text(), bytes.size(), argument.type.name()));
    }
    if (argument.size.empty()) argument.size = Expression(std::to_string(count), name.location);
    if (isConstant(argument.size, kernel) && argument.size.integer(kernel.constants) != count) {
        name.fail(fmt::format("'{}' holds {} {} values, but the size of '{}' is {}", name.text(),
                              count, argument.type.name(), argument.name,
                              argument.size.integer(kernel.constants)));
    }
    kernel.dataPaths.push_back(files.relative(name.text()));
    const Hash hash = hashBytes(bytes);
    kernel.dataFiles[hash] = std::make_shared<const std::string>(std::move(bytes));
    return {.kind = Fill::Kind::File, .file = hash, .location = name.location};
}

void checkArguments(Kernel& kernel) {
    Names seen;
    bool hasOutput = false;
    for (const Argument& argument : kernel.arguments) {
        if (contains(seen, argument.name)) reject(argument, "has the name of an earlier one");
        seen.push_back(argument.name);
        checkRoles(argument, kernel);
        checkExpressions(argument, kernel);
        hasOutput |= argument.access == Access::Write || argument.access == Access::ReadWrite;
    }
    if (hasOutput) return;
    const std::string cause = "no argument is marked as written, so no result can be checked";
    if (kernel.reference) {
        throw InputError(kernel.reference->program.location,
                         cause + "; give the outputs access = \"write\" or \"read_write\"");
    }
    kernel.notes.push_back(kernel.location.prefix() + cause);
}

}  // namespace hone
