#include "core/space/program.h"

#include <algorithm>
#include <tuple>

#include "core/expr/evaluator.h"
#include "core/expr/functions.h"

namespace hone::space {
namespace {

using expr::Node;
using expr::Number;
using expr::Operator;
using Id = expr::Function::Id;
using Code = Instruction::Kind;
using Lowered = std::optional<Register>;

bool isAlwaysNumber(const Node& node) {
    if (node.kind == Node::Kind::Binary)
        return node.op != Operator::Add && node.op != Operator::Multiply;
    if (node.kind != Node::Kind::Call) return false;
    constexpr std::array others{Id::Range, Id::List, Id::Sorted, Id::Min, Id::Max, Id::Str};
    return std::ranges::find(others, node.function->id) == others.end();
}

class Compiler {
public:
    Compiler(const Definition& definition, const ParameterList& order)
        : m_definition(definition), m_levelOfParameter(definition.parameters.size()) {
        addRegister(0);  // Program::failureFlag
        m_zero = constant(Number());
        for (const std::size_t parameter : order) {
            const std::size_t level = m_levelOfParameter[parameter] = m_program.levels.size();
            Program::Level entry{parameter, addRegister(level), addRegister(level)};
            const std::vector<Value>& values = definition.parameters[parameter].values;
            if (std::ranges::all_of(values, &Value::isNumber)) {
                for (const Value& value : values) entry.numbers.push_back(Number::of(value));
            }
            m_program.levels.push_back(std::move(entry));
        }
    }

    Program compile(std::vector<Condition> conditions) && {
        // A level then makes its own checks before it works for later levels.
        std::ranges::stable_sort(conditions, {}, [&](const Condition& condition) {
            return lastLevel(condition.parameters);
        });
        for (const Condition& condition : conditions)
            emit(Code::Require, lowerTruth(*condition.node), m_zero, m_zero);
        keepWhatIsRead();
        return std::move(m_program);
    }

private:
    [[nodiscard]] std::size_t lastLevel(const ParameterList& parameters) const {
        std::size_t level = 0;
        for (const std::size_t at : parameters) level = std::max(level, m_levelOfParameter[at]);
        return level;
    }

    /// Constants have no level.
    Register addRegister(std::optional<std::size_t> level, Number content = {}) {
        m_levelOfRegister.push_back(level);
        m_program.registers.push_back(content);
        return m_program.registers.size() - 1;
    }

    Register constant(Number number) {
        const auto [entry, isNew] = m_constants.try_emplace({number.kind, number.bits});
        if (isNew) entry->second = addRegister(std::nullopt, number);
        return entry->second;
    }

    Register append(std::size_t level, Instruction instruction) {
        instruction.output = addRegister(level);
        m_program.levels[level].instructions.push_back(instruction);
        return instruction.output;
    }

    Register emit(Code code, Register first, Register second, Register third, Operator op = {}) {
        const auto [entry, isNew] = m_emitted.try_emplace({code, op, first, second, third});
        const auto level = std::max(
            {m_levelOfRegister[first], m_levelOfRegister[second], m_levelOfRegister[third]});
        if (isNew) entry->second = append(level.value_or(0), {code, op, {first, second, third}});
        return entry->second;
    }

    Register binary(Operator op, Register left, Register right) {
        return emit(Code::Binary, left, right, m_zero, op);
    }

    Register subtree(const Node& node, const ParameterList& parameters, bool onlyTruth) {
        constexpr long double mostRemembered = 1 << 16;
        Program::Subtree entry{
            &node, onlyTruth, {}, m_definition.combinations(parameters) <= mostRemembered};
        for (const std::size_t at : parameters) entry.levels.push_back(m_levelOfParameter[at]);
        const auto position = static_cast<std::uint32_t>(m_program.subtrees.size());
        m_program.subtrees.push_back(std::move(entry));
        return append(lastLevel(parameters), {.kind = Code::Evaluate, .subtree = position});
    }

    /// Every value has a truth.
    Register lowerTruth(const Node& node) { return lower(node, true).value_or(m_zero); }

    /// Nothing where `node` might give a string or a list.
    Lowered lower(const Node& node, bool onlyTruth = false) {
        const ParameterList parameters = m_definition.parametersOf(node);
        if (parameters.empty()) {
            std::uint64_t work = 0;
            const auto number = evaluateToNumber(node, m_definition.constants, onlyTruth, work);
            return number ? Lowered(constant(*number)) : std::nullopt;
        }
        if (const Lowered direct = lowerDirectly(node, onlyTruth)) return direct;
        if (onlyTruth || isAlwaysNumber(node)) return subtree(node, parameters, onlyTruth);
        return std::nullopt;
    }

    Lowered lowerDirectly(const Node& node, bool onlyTruth) {
        switch (node.kind) {
        case Node::Kind::Name: {
            const auto& level =
                m_program.levels[m_levelOfParameter[m_definition.varying.at(node.name)]];
            return level.numbers.empty() ? std::nullopt : Lowered(level.value);
        }
        case Node::Kind::Binary:
            return node.op == Operator::In ? std::nullopt : fold(node, node.op);
        case Node::Kind::Not:
            return binary(Operator::Equal, lowerTruth(node[0]), m_zero);
        case Node::Kind::And:
        case Node::Kind::Or: {
            const Lowered left = lower(node[0], onlyTruth);
            const Lowered right = lower(node[1], onlyTruth);
            if (!left || !right) return std::nullopt;
            return emit(node.kind == Node::Kind::And ? Code::And : Code::Or, *left, *right, m_zero);
        }
        case Node::Kind::Conditional: {
            const Lowered ifTrue = lower(node[0], onlyTruth);
            const Lowered ifFalse = lower(node[2], onlyTruth);
            if (!ifTrue || !ifFalse) return std::nullopt;
            return emit(Code::Select, lowerTruth(node[1]), *ifTrue, *ifFalse);
        }
        case Node::Kind::Call:
            return lowerCall(node);
        default:
            return std::nullopt;
        }
    }

    /// Running totals make short keys, where the whole call would need every parameter.
    Lowered lowerCall(const Node& call) {
        const bool hasList = call.operands.size() == 1 && call[0].kind == Node::Kind::List;
        if (!hasList && call.operands.size() == 1) return std::nullopt;
        const Node& items = hasList ? call[0] : call;
        switch (call.function->id) {
        case Id::Sum:
            return fold(items, Operator::Add);
        case Id::Prod:
            return fold(items, Operator::Multiply);
        case Id::Min:
            return fold(items, Operator::Less, true);
        case Id::Max:
            return fold(items, Operator::Greater, true);
        default:
            return std::nullopt;
        }
    }

    /// Joins the operands with `op`, or with `selects` keeps the one that wins by it.
    Lowered fold(const Node& node, Operator op, bool selects = false) {
        Lowered total;
        for (const Node::Pointer& operand : node.operands) {
            const Lowered next = lower(*operand);
            if (!next) return std::nullopt;
            if (!total) {
                total = next;
            } else if (selects) {
                total = emit(Code::Select, binary(op, *next, *total), *next, *total);
            } else {
                total = binary(op, *total, *next);
            }
        }
        return total;
    }

    /// Walks backwards, to drop what nothing reads and to find what is live after each level.
    void keepWhatIsRead() {
        std::vector<bool> isRead(m_program.registers.size());
        isRead[Program::failureFlag] = true;
        for (std::size_t at = m_program.levels.size(); at-- > 0;) {
            Program::Level& level = m_program.levels[at];
            for (Register held = 0; held < isRead.size(); ++held) {
                if (isRead[held] && m_levelOfRegister[held].value_or(at + 1) <= at)
                    level.live.push_back(held);
            }
            std::vector<Instruction> kept;
            for (std::size_t left = level.instructions.size(); left-- > 0;) {
                const Instruction& step = level.instructions[left];
                if (step.kind != Code::Require && !isRead[step.output]) continue;
                kept.push_back(step);
                for (const Register input : step.inputs) isRead[input] = true;
                if (step.kind != Code::Evaluate) continue;
                for (const std::size_t source : m_program.subtrees[step.subtree].levels) {
                    isRead[m_program.levels[source].position] = true;
                }
            }
            level.instructions.assign(kept.rbegin(), kept.rend());
        }
    }

    const Definition& m_definition;
    Program m_program;
    Register m_zero = 0;
    std::vector<std::size_t> m_levelOfParameter;
    std::vector<std::optional<std::size_t>> m_levelOfRegister;
    std::map<std::pair<Number::Kind, std::int64_t>, Register> m_constants;
    std::map<std::tuple<Code, Operator, Register, Register, Register>, Register> m_emitted;
};

}  // namespace

Program compile(const Definition& definition, std::span<const Condition> conditions,
                const ParameterList& order) {
    return Compiler(definition, order).compile({conditions.begin(), conditions.end()});
}

std::optional<Number> evaluateToNumber(const Node& node, const Scope& scope, bool onlyTruth,
                                       std::uint64_t& work) {
    // In instructions of a program.
    constexpr std::uint64_t stepCost = 8;
    constexpr std::uint64_t exceptionCost = 2000;
    expr::Meter meter;
    std::optional<Number> result;
    try {
        const Value value = expr::evaluate(node, scope, meter);
        if (onlyTruth) {
            result = Number::of(value.truth());
        } else if (value.isNumber()) {
            result = Number::of(value);
        }
    } catch (const expr::Failure& failure) {
        const bool byZero = failure.kind() == expr::Failure::Kind::DivisionByZero;
        result = Number{byZero ? Number::Kind::DivisionByZero : Number::Kind::Undefined};
        work += exceptionCost;
    }
    work += stepCost * meter.steps();
    return result;
}

}  // namespace hone::space
