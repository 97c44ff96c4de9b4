#include "core/compile/signature.h"

#include <fmt/core.h>

namespace hone {
namespace {

std::string spelling(const SignatureEntry& entry) {
    return (entry.local ? "__local " : "") + entry.type + (entry.pointer ? "*" : "");
}

std::string spelling(const Argument& argument) {
    const char* kind = argument.kind == Argument::Kind::Scalar  ? "a scalar"
                       : argument.kind == Argument::Kind::Local ? "local memory"
                                                                : "a buffer";
    return fmt::format("{} of {}", kind, argument.type.name());
}

std::optional<DataType> knownType(const std::string& name) {
    try {
        return parseDataType(name);
    } catch (const InputError&) {
        return std::nullopt;  // a struct, an enum or void
    }
}

bool fits(const Argument& argument, const SignatureEntry& entry) {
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

}  // namespace

std::optional<InputError> signatureMismatch(const Program& program,
                                            std::span<const Argument> arguments,
                                            const Binary& binary) {
    if (binary.functions.empty() || !binary.functions.front().signature) return {};
    const std::vector<SignatureEntry>& signature = *binary.functions.front().signature;
    std::vector<const Argument*> passed;
    for (const Argument& argument : arguments) {
        if (argument.kind != Argument::Kind::Symbol) passed.push_back(&argument);
    }
    if (passed.size() != signature.size()) {
        std::vector<std::string> types;
        types.reserve(signature.size());
        for (const SignatureEntry& entry : signature) types.push_back(spelling(entry));
        return InputError(
            program.location,
            fmt::format("{}({}) takes {} arguments, but the project gives {}", program.entry,
                        join(types, ", "), types.size(), passed.size()));
    }
    for (std::size_t at = 0; at < passed.size(); ++at) {
        if (fits(*passed[at], signature[at])) continue;
        return InputError(
            passed[at]->location,
            fmt::format("'{}' is {}, but argument {} of {} is {}", passed[at]->name,
                        spelling(*passed[at]), at + 1, program.entry, spelling(signature[at])));
    }
    return {};
}

}  // namespace hone
