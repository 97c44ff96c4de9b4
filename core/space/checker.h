#pragma once

#include <unordered_map>

#include "core/space/program.h"

namespace hone::space {

/// Runs a Program. Each thread needs its own.
class Checker {
public:
    enum class Verdict : std::uint8_t { Valid, Invalid, Failed };

    Checker(const Definition& definition, const Program& program);

    /// Gives the parameter of `level` the value at `position`; those before it have theirs.
    /// False where that breaks a condition or makes one divide by zero.
    bool assign(std::size_t level, std::uint32_t position);
    /// Failed: no condition is broken, but one cannot be evaluated.
    Verdict judge(const Configuration& configuration);

    expr::Number& operator[](Register at) { return m_registers[at]; }
    /// Roughly, the instructions run so far.
    [[nodiscard]] std::uint64_t work() const { return m_work; }

private:
    expr::Number compute(const Instruction& instruction);
    expr::Number evaluate(std::size_t subtree);

    const Definition& m_definition;
    const Program& m_program;
    std::vector<expr::Number> m_registers;
    Scope m_scope;
    /// For each subtree, its results by the combination of its parameters.
    std::vector<std::unordered_map<std::uint64_t, expr::Number>> m_remembered;
    std::uint64_t m_work = 0;
};

}  // namespace hone::space
