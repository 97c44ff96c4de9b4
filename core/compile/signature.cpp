#include "core/compile/signature.h"

#include <fmt/core.h>

#include <set>

namespace hone {
namespace {

std::string spelling(const SignatureEntry& entry) {
    return (entry.local ? "__local " : "") + entry.type + (entry.pointer ? "*" : "");
}

/// A step's own scalar, as if it were one of the kernel's arguments.
Argument definitionOf(const Launch& launch, const BoundOperand& operand, const Location& program) {
    if (operand.position) return launch.arguments[*operand.position].definition;
    return {.name = operand.type.name() + "(...)",
            .kind = Argument::Kind::Scalar,
            .type = operand.type,
            .location = program};
}

std::string spelling(const Argument& argument) {
    static constexpr std::array kinds{"a buffer", "a scalar",  "local memory", "a symbol",
                                      "a struct", "a texture", "a tensor map"};
    const char* kind = kinds.at(static_cast<std::size_t>(argument.kind));
    return argument.members.empty() ? fmt::format("{} of {}", kind, argument.type.name()) : kind;
}

std::optional<DataType> knownType(const std::string& name) {
    try {
        return parseDataType(name);
    } catch (const InputError&) {
        return std::nullopt;  // a struct, an enum or void
    }
}

bool fits(const Argument& argument, const SignatureEntry& entry) {
    if (!argument.members.empty()) {  // a texture object is a 64-bit handle, or on AMD a pointer
        const std::optional<DataType> plain = knownType(entry.type);
        if (argument.kind == Argument::Kind::Texture)
            return entry.pointer ? !plain : plain == DataType{ScalarType::UInt64};
        return !entry.pointer && (!plain || plain->lanes > 1);
    }
    if (entry.pointer != (argument.kind != Argument::Kind::Scalar)) return false;
    if (entry.local != (argument.kind == Argument::Kind::Local)) return false;
    const std::optional<DataType> declared = knownType(entry.type);
    if (!declared || entry.local) return true;
    const ScalarType given = argument.type.scalar;
    const bool alike =
        sizeOf(given) == sizeOf(declared->scalar) && isFloat(given) == isFloat(declared->scalar);
    if (!entry.pointer) return alike && argument.type.lanes == declared->lanes;
    // Kernels commonly move any data as bytes, as shorts or as vectors of integers.
    const bool rawBits =
        !isFloat(declared->scalar) && (declared->lanes > 1 || sizeOf(declared->scalar) < 4);
    return alike || rawBits;
}

std::optional<InputError> mismatchOf(const Program& program, const Launch& launch,
                                     const BoundStep& step,
                                     std::span<const SignatureEntry> signature) {
    const std::string& entry = launch.entries[step.function].name;
    if (step.operands.size() != signature.size()) {
        std::vector<std::string> types;
        for (const SignatureEntry& parameter : signature) types.push_back(spelling(parameter));
        return InputError(program.location,
                          fmt::format("{}({}) takes {} arguments, but the project gives {}", entry,
                                      join(types, ", "), types.size(), step.operands.size()));
    }
    for (std::size_t at = 0; at < signature.size(); ++at) {
        const Argument passed = definitionOf(launch, step.operands[at], program.location);
        if (fits(passed, signature[at])) continue;
        return InputError(passed.location,
                          fmt::format("'{}' is {}, but argument {} of {} is {}", passed.name,
                                      spelling(passed), at + 1, entry, spelling(signature[at])));
    }
    return {};
}

}  // namespace

std::vector<SignatureEntry> signatureOf(const Launch& launch, const BoundStep& step) {
    std::vector<SignatureEntry> signature;
    for (const BoundOperand& operand : step.operands) {
        const Argument passed = definitionOf(launch, operand, {});
        signature.push_back({passed.members.empty() ? passed.type.name() : "struct",
                             passed.kind == Argument::Kind::Buffer});
    }
    return signature;
}

std::optional<InputError> signatureMismatch(const Program& program, const Launch& launch,
                                            const Binary& binary) {
    std::set<std::size_t> seen;
    for (const BoundStep& step : launch.steps()) {
        if (step.function >= binary.functions.size() || !seen.insert(step.origin).second) continue;
        const auto& signature = binary.functions[step.function].signature;
        if (auto mismatch =
                signature ? mismatchOf(program, launch, step, *signature) : std::nullopt)
            return mismatch;
    }
    return {};
}

}  // namespace hone
