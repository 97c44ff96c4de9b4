#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/expr/syntax.h"

/// Evaluation a block of lanes at a time, with types fixed beforehand. Every lane of a frame is
/// live: a branch or a loop gathers its own lanes into a new frame, so whatever fails was needed.
namespace hone::expr::blocks {

constexpr std::size_t blockSize = 256;
constexpr std::size_t maxVariables = 32;

using Integer = std::int64_t;
template <class T>
using Block = std::array<T, blockSize>;
/// A bit for each variable.
using Variables = std::uint32_t;

/// From 1 to blockSize lanes, and for each variable that is bound, its value in each.
struct Frame {
    std::size_t count = 1;
    std::array<const Integer*, maxVariables> variables{};
};

/// Holds the frame of some lanes of another.
class Subframe {
public:
    /// Keeps those of `needed` that `parent` binds.
    Subframe(const Frame& parent, Variables needed);

    /// Lanes may repeat. The result lasts until the next call.
    Frame& select(const Integer* lanes, std::size_t count);

private:
    const Frame& m_parent;
    Variables m_kept = 0;
    std::unique_ptr<Block<Integer>[]> m_storage;
    Frame m_frame;
};

/// Lists in `lanes` where the truth of `values` is `wanted`, and returns how many those are.
template <class T>
std::size_t findLanes(const T* values, std::size_t count, bool wanted, Integer* lanes) {
    std::size_t found = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
        lanes[found] = static_cast<Integer>(lane);
        found += static_cast<std::size_t>((values[lane] != 0) == wanted);
    }
    return found;
}

/// Sets `count` items to first, first + 1 and so on.
void countFrom(Integer first, std::size_t count, Integer* out);

/// Returns a value for each lane: either in `out`, or in memory that outlasts the frame.
template <class T>
using Step = std::function<const T*(const Frame& frame, T* out)>;

/// A compiled expression. Cheap to copy, and safe to run on many threads.
class Formula {
public:
    /// Each one holds those before it. Bools run as the integers 0 and 1.
    enum class Type : std::uint8_t { Bool, Int, Float };

    /// What a formula takes over from its operands.
    struct Traits {
        Variables variables = 0;
        bool loops = false;
        /// The operands that one lane reads, with each loop unrolled to its typical length.
        double reads = 1;

        friend Traits operator|(Traits left, Traits right) {
            return {left.variables | right.variables, left.loops || right.loops,
                    left.reads + right.reads};
        }
    };

    Formula(Step<Integer> step, Traits traits, Type type = Type::Int);
    Formula(Step<double> step, Traits traits, Type type = Type::Float);

    /// `value` is a number.
    static Formula constant(const Value& value);
    static Formula constant(Integer value) { return constant(Value{value}); }
    static Formula variable(std::size_t slot);
    /// Throws when it runs, which a branch not taken never does.
    static Formula failing(const Failure& failure, Type type = Type::Int);

    [[nodiscard]] Type type() const { return m_type; }
    [[nodiscard]] bool isFloat() const { return m_type == Type::Float; }
    [[nodiscard]] Traits traits() const { return m_traits; }
    /// Set for a constant.
    [[nodiscard]] const std::optional<Value>& value() const { return m_value; }

    /// Only for a formula that is not a float.
    const Integer* run(const Frame& frame, Integer* out) const { return (*m_integers)(frame, out); }
    /// Converts integers.
    const double* run(const Frame& frame, double* out) const;
    /// The value of a formula that has no variables.
    [[nodiscard]] Value runOnce() const;

private:
    Type m_type;
    Traits m_traits;
    std::optional<Value> m_value;
    std::shared_ptr<const Step<Integer>> m_integers;
    std::shared_ptr<const Step<double>> m_floats;
};

/// Throws Failure where `reads` would take hours on all cores.
void requireAffordable(double reads);

/// How many of `count` items make one task. It doesn't depend on the machine, so sums don't either.
std::size_t taskSize(std::size_t count, bool itemsLoop);

}  // namespace hone::expr::blocks
