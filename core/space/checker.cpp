#include "core/space/checker.h"

namespace hone::space {

using expr::Number;
using Code = Instruction::Kind;

Checker::Checker(const Definition& definition, const Program& program)
    : m_definition(definition),
      m_program(program),
      m_registers(program.registers),
      m_scope(program.subtrees.empty() ? Scope() : definition.constants),
      m_remembered(program.subtrees.size()) {}

bool Checker::assign(std::size_t level, std::uint32_t position) {
    const Program::Level& entry = m_program.levels[level];
    m_registers[entry.position] = Number::of(std::int64_t{position});
    if (!entry.numbers.empty()) m_registers[entry.value] = entry.numbers[position];
    ++m_work;
    for (const Instruction& instruction : entry.instructions) {
        ++m_work;
        if (instruction.kind != Code::Require) {
            m_registers[instruction.output] = compute(instruction);
            continue;
        }
        const Number result = m_registers[instruction.inputs[0]];
        if (result.failed() ? result.kind == Number::Kind::DivisionByZero : !result.truth())
            return false;
        // A later condition may yet rule this configuration out, as a guard would.
        if (result.failed()) m_registers[Program::failureFlag] = Number::of(true);
    }
    return true;
}

Checker::Verdict Checker::judge(const Configuration& configuration) {
    m_registers[Program::failureFlag] = {};
    for (std::size_t level = 0; level < m_program.levels.size(); ++level) {
        if (!assign(level, configuration[m_program.levels[level].parameter]))
            return Verdict::Invalid;
    }
    return m_registers[Program::failureFlag].truth() ? Verdict::Failed : Verdict::Valid;
}

Number Checker::compute(const Instruction& instruction) {
    const auto input = [&](std::size_t at) { return m_registers[instruction.inputs[at]]; };
    if (instruction.kind == Code::Binary) return apply(instruction.op, input(0), input(1));
    if (instruction.kind == Code::Evaluate) return evaluate(instruction.subtree);
    const Number first = input(0);
    if (first.failed()) return first;
    if (instruction.kind == Code::Select) return input(first.truth() ? 1 : 2);
    return first.truth() == (instruction.kind == Code::Or) ? first : input(1);
}

Number Checker::evaluate(std::size_t subtree) {
    constexpr std::uint64_t lookUpCost = 4;
    const Program::Subtree& entry = m_program.subtrees[subtree];
    const auto parameterAt = [&](std::size_t level) -> const Parameter& {
        return m_definition.parameters[m_program.levels[level].parameter];
    };
    const auto positionAt = [&](std::size_t level) {
        return m_registers[m_program.levels[level].position].bits;
    };

    std::uint64_t key = 0;
    for (const std::size_t level : entry.levels)
        key = key * parameterAt(level).values.size() + positionAt(level);
    auto& remembered = m_remembered[subtree];
    m_work += lookUpCost;
    if (const auto found = remembered.find(key); found != remembered.end()) return found->second;

    for (const std::size_t level : entry.levels) {
        m_scope[parameterAt(level).name] = parameterAt(level).values[positionAt(level)];
        m_work += 2 * lookUpCost;
    }
    const Number result = evaluateToNumber(*entry.node, m_scope, entry.onlyTruth, m_work)
                              .value_or(Number{Number::Kind::Undefined});
    if (entry.remembered) remembered.emplace(key, result);
    return result;
}

}  // namespace hone::space
