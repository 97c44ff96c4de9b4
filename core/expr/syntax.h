#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

#include "core/expr/value.h"

namespace hone {
namespace expr {

// The language's limits, as docs/limits.md states them.
constexpr std::size_t maxCharacters = 100'000;
constexpr std::size_t maxNesting = 100;
constexpr std::size_t maxDepth = 500;
constexpr std::size_t maxItems = 1'000'000;
constexpr std::size_t maxSteps = 10'000'000;

/// What went wrong, without the place. Expression turns it into an InputError.
class Failure : public std::runtime_error {
public:
    enum class Kind : std::uint8_t { DivisionByZero, Arithmetic, Other };

    explicit Failure(const std::string& cause, Kind kind = Kind::Other)
        : std::runtime_error(cause), m_kind(kind) {}

    [[nodiscard]] Kind kind() const { return m_kind; }

private:
    Kind m_kind;
};

/// Unary `-x`, `+x` and `~x` are `-1 * x`, `1 * x` and `-1 ^ x`, which hold for signed zeros too.
enum class Operator : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    In,
};

constexpr bool isComparison(Operator op) {
    return op >= Operator::Less;
}

constexpr bool isBitwise(Operator op) {
    return op >= Operator::BitAnd && op <= Operator::BitXor;
}

std::string_view spelling(Operator op);

struct Function;

}  // namespace expr

/// A chained comparison is an And whose two sides share an operand, and a list comprehension is a
/// call of `list` on a Generator.
struct ExpressionNode {
    using Pointer = std::shared_ptr<const ExpressionNode>;

    enum class Kind : std::uint8_t {
        Literal,
        Name,
        Binary,
        Not,
        And,
        Or,
        Conditional,  ///< value if true, condition, value if false
        List,
        Index,  ///< sequence, position
        Call,
        Generator,  ///< the item, then For and If clauses
        For,        ///< binds `name` to each item of its operand
        If,
    };

    Kind kind = Kind::Literal;
    std::vector<Pointer> operands;
    expr::Operator op = expr::Operator::Add;
    const expr::Function* function = nullptr;
    std::string name;
    Value value;

    /// Its part of the text.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Of the tree from here down; a shared operand counts twice.
    std::size_t depth = 1;
    std::size_t size = 1;

    const ExpressionNode& operator[](std::size_t position) const { return *operands[position]; }
};

namespace expr {

using Node = ExpressionNode;

/// The names that `node` reads and doesn't bind itself, once each, in order of appearance.
std::vector<std::string> freeNames(const Node& node);

}  // namespace expr
}  // namespace hone
