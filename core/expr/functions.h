#pragma once

#include <span>

#include "core/expr/syntax.h"

namespace hone::expr {

/// A built-in function.
struct Function {
    enum class Id : std::uint8_t {
        // These walk a sequence, and the evaluators implement them.
        Range,
        List,
        Sorted,
        Len,
        Min,
        Max,
        Sum,
        Prod,
        All,
        Any,
        // These take plain values: see callOnValues().
        Real,   ///< `real` of a number
        Whole,  ///< `real` of a number, as an integer
        Test,   ///< whether `real` of a number is not 0
        Abs,
        Int,
        Float,
        Bool,
        Str,
        Round,
        Pow,
        Log,
        Gcd,
        CeilDiv,
        IsClose,
    };

    /// An argument that is given by name. Options follow the other operands of a call.
    struct Option {
        std::string_view name;
        double fallback = 0;
    };

    std::string_view name;
    Id id = Id::Real;
    std::size_t fewestArguments = 1;
    std::size_t mostArguments = 1;
    double (*real)(double) = nullptr;
    std::span<const Option> options;

    void requireArguments(std::size_t count) const;
};

/// Throws Failure, with a suggestion.
const Function& findFunction(std::string_view name);

/// `pi`, `inf` or `nan`; null for other names.
const Value* findConstant(std::string_view name);

inline bool isCallOf(const Node& node, Function::Id id) {
    return node.kind == Node::Kind::Call && node.function->id == id;
}

Failure unknownName(std::string_view name, std::vector<std::string> known);

/// For functions from Id::Real on. Throws Failure.
Value callOnValues(const Function& function, std::span<const Value> arguments);

}  // namespace hone::expr
