#pragma once

#include <array>

#include "core/expr/arithmetic.h"
#include "core/space/definition.h"

namespace hone::space {

using Register = std::uint32_t;

struct Instruction {
    enum class Kind : std::uint8_t {
        Binary,
        And,
        Or,
        Select,    ///< the second input if the first holds, else the third
        Evaluate,  ///< Program::subtrees[subtree]
        Require,   ///< its input must hold
    };

    Kind kind = Kind::Binary;
    expr::Operator op = expr::Operator::Add;
    std::array<Register, 3> inputs{};
    Register output = 0;
    std::uint32_t subtree = 0;
};

/// Conditions, compiled for parameters that get their values one after the other. Each part of an
/// expression runs once its last parameter is known, and equal parts run once. A failure is a value
/// like any other, so both sides of a branch may run.
struct Program {
    /// Holds 1 once a condition has failed for another reason than a division by zero.
    static constexpr Register failureFlag = 0;

    struct Level {
        std::size_t parameter = 0;
        /// They get the position of the parameter's value, and that value if all are numbers.
        Register position = 0;
        Register value = 0;
        std::vector<expr::Number> numbers;
        std::vector<Instruction> instructions;
        /// All that later levels read of this level and those before it.
        std::vector<Register> live;
    };

    /// A part with strings, lists or functions, which is left to the tree evaluator.
    struct Subtree {
        const expr::Node* node = nullptr;
        bool onlyTruth = false;
        std::vector<std::size_t> levels;
        /// Whether its parameters have few enough combinations to remember each result.
        bool remembered = false;
    };

    std::vector<Level> levels;
    std::vector<Subtree> subtrees;
    /// With the constants in place.
    std::vector<expr::Number> registers;
};

/// `order` has at least one parameter, and all those of the conditions.
Program compile(const Definition& definition, std::span<const Condition> conditions,
                const ParameterList& order);

/// The number, or with `onlyTruth` the truth, of `node`; nothing for a string or a list.
/// Adds its cost to `work`.
std::optional<expr::Number> evaluateToNumber(const expr::Node& node, const Scope& scope,
                                             bool onlyTruth, std::uint64_t& work);

}  // namespace hone::space
