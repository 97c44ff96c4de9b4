#include "core/expr/blocks/compiler.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/expr/blocks/operations.h"
#include "core/expr/blocks/reduction.h"
#include "core/expr/evaluator.h"

namespace hone::expr::blocks {
namespace {

using Kind = Node::Kind;
using Id = Function::Id;

Formula sizeConstant(std::size_t size) {
    return Formula::constant(static_cast<Integer>(size));
}

/// A formula without variables runs now, and never again.
Formula settle(const Formula& formula) {
    if (formula.traits().variables != 0 || formula.value()) return formula;
    try {
        return Formula::constant(formula.runOnce());
    } catch (const Failure& failure) {
        return Formula::failing(failure, formula.type());
    }
}

/// items[position - first], by bisection.
Formula pick(std::span<const Formula> items, const Formula& position, std::size_t first = 0) {
    if (items.size() == 1) return items.front();
    const std::size_t half = items.size() / 2;
    return choose(combine(Operator::Less, position, sizeConstant(first + half)),
                  pick(items.first(half), position, first),
                  pick(items.subspan(half), position, first + half));
}

Formula extremeOf(Id which, std::span<const Formula> items) {
    if (items.size() == 1) return items.front();
    const std::size_t half = items.size() / 2;
    return extreme(which, extremeOf(which, items.first(half)),
                   extremeOf(which, items.subspan(half)));
}

template <class T>
Formula loadCopy(std::vector<T> items, ScalarType type, const Formula& position) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(items));
    return load("the list", {type, owner->data(), owner->size()}, position, owner);
}

/// A list of numbers, or of equally long lists, with an index for each level.
Formula lookUp(const Value& table, std::span<const Formula> indices) {
    std::vector<const Value*> level{&table};
    Formula position = Formula::constant(0);
    for (const Formula& index : indices) {
        const std::size_t length = level.empty() ? 0 : lengthOf(*level.front());
        std::vector<const Value*> below;
        for (const Value* row : level) {
            const auto* items = std::get_if<Value::List>(&row->data);
            if (items == nullptr || items->size() != length) {
                throw Failure(
                    "an index that varies needs a list of numbers, or lists of one length");
            }
            for (const Value& item : *items) below.push_back(&item);
        }
        level = std::move(below);
        position = combine(Operator::Add,
                           settle(combine(Operator::Multiply, position, sizeConstant(length))),
                           positionIn(length, index));
    }
    std::vector<double> floats;
    std::vector<Integer> integers;
    for (const Value* item : level) {
        const Number number = toNumber(*item, "a list whose index varies");
        floats.push_back(number.real());
        if (number.kind == Number::Kind::Integer) integers.push_back(number.bits);
    }
    if (integers.size() < floats.size())
        return loadCopy(std::move(floats), ScalarType::Float64, position);
    return loadCopy(std::move(integers), ScalarType::Int64, position);
}

class Compiler {
public:
    Compiler(const Scope& scope, const Arrays& arrays, const std::optional<Span>& elements)
        : m_scope(scope), m_arrays(arrays) {
        if (!elements) return;
        m_bound.emplace_back("i", Formula::variable(elementSlot));
        m_sampler.bind(elementSlot, *elements);
    }

    Formula compile(const Node& node) {
        if (isPlain(node)) {
            try {
                const Value value = evaluate(node, m_scope, m_meter);
                toNumber(value, "an element");
                return Formula::constant(value);
            } catch (const Failure& failure) {
                // Arithmetic is tried again below, where it wraps and follows IEEE.
                if (failure.kind() == Failure::Kind::Other) return Formula::failing(failure);
            }
        }
        const std::size_t slots = m_slots;
        Formula formula = settle(translate(node));
        m_slots = slots;
        return formula;
    }

private:
    [[nodiscard]] const Formula* findBound(std::string_view name) const {
        for (std::size_t at = m_bound.size(); at-- > 0;) {
            if (m_bound[at].first == name) return &m_bound[at].second;
        }
        return nullptr;
    }

    [[nodiscard]] const ArrayView* findArray(const Node& node) const {
        if (node.kind != Kind::Name || findBound(node.name) != nullptr) return nullptr;
        const auto found = m_arrays.find(node.name);
        return found == m_arrays.end() ? nullptr : &found->second;
    }

    /// Whether the scope alone decides it, so that the whole language is open to it.
    [[nodiscard]] bool isPlain(const Node& node) const {
        return std::ranges::none_of(freeNames(node), [&](const std::string& name) {
            return findBound(name) != nullptr || m_arrays.contains(name);
        });
    }

    std::size_t takeSlot() {
        if (m_slots == maxVariables) throw Failure("it nests too many loops");
        return m_slots++;
    }

    std::vector<Formula> compileOperands(const Node& node) {
        std::vector<Formula> formulas;
        formulas.reserve(node.operands.size());
        for (const Node::Pointer& operand : node.operands) formulas.push_back(compile(*operand));
        return formulas;
    }

    /// A string or a list may stand here too.
    Formula compileCondition(const Node::Pointer& node) {
        return compile({.kind = Kind::Call, .operands = {node}, .function = &findFunction("bool")});
    }

    Formula translate(const Node& node) {
        switch (node.kind) {
        case Kind::Name:
            if (const Formula* bound = findBound(node.name)) return *bound;
            throw Failure(
                fmt::format("'{0}' is a whole buffer; write {0}[i] or sum({0})", node.name));
        case Kind::Binary:
            if (node.op == Operator::In) return membership(compile(node[0]), node[1]);
            return combine(node.op, compile(node[0]), compile(node[1]));
        case Kind::Not:
            return combine(Operator::Equal, compile(node[0]), Formula::constant(0));
        case Kind::And:
            return both(compile(node[0]), compile(node[1]));
        case Kind::Or:
            return either(compile(node[0]), compile(node[1]));
        case Kind::Conditional: {
            const Formula condition = compileCondition(node.operands[1]);
            if (const auto& known = condition.value()) return compile(node[known->truth() ? 0 : 2]);
            return choose(condition, compile(node[0]), compile(node[2]));
        }
        case Kind::Index:
            return index(node);
        case Kind::Call:
            return translateCall(node);
        default:
            throw Failure("expected a number, not a list");
        }
    }

    Formula index(const Node& node) {
        if (const ArrayView* array = findArray(node[0]))
            return load(node[0].name, *array, compile(node[1]));
        if (node[0].kind == Kind::List && !isPlain(node[0])) {
            const std::vector<Formula> items = compileOperands(node[0]);
            const Formula position = positionIn(items.size(), compile(node[1]));
            // A single item needs no choice, but its index must still be checked.
            return items.size() > 1 ? pick(items, position) : choose(position, items[0], items[0]);
        }
        std::vector<Formula> indices;
        const Node* table = &node;
        do {
            indices.insert(indices.begin(), compile((*table)[1]));
            table = &(*table)[0];
        } while (table->kind == Kind::Index && !isPlain(*table));
        if (!isPlain(*table))
            throw Failure("only a list takes an index, and a buffer takes just one");
        return lookUp(evaluate(*table, m_scope, m_meter), indices);
    }

    Formula translateCall(const Node& node) {
        const Id id = node.function->id;
        switch (id) {
        case Id::Range:
        case Id::List:
        case Id::Sorted:
            throw Failure("expected a number, not a list");
        case Id::Len:
            if (const ArrayView* array = findArray(node[0])) return sizeConstant(array->count);
            return reduceOver(Id::Sum, {sequence(node[0]).clauses, Formula::constant(1)});
        case Id::Min:
        case Id::Max:
            if (node.operands.size() > 1) return extremeOf(id, compileOperands(node));
            [[fallthrough]];
        case Id::Sum:
        case Id::Prod:
        case Id::All:
        case Id::Any:
            return reduceOver(id, sequence(node[0]));
        default:
            return call(*node.function, compileOperands(node));
        }
    }

    Formula reduceOver(Id kind, Sequence items) {
        return reduce(kind, std::move(items), takeSlot());
    }

    Formula membership(const Formula& wanted, const Node& among) {
        if (!isCallOf(among, Id::Range)) {
            Sequence items = sequence(among);
            items.item = combine(Operator::Equal, items.item, wanted);
            return reduceOver(Id::Any, std::move(items));
        }
        const Loop loop = range(among);
        const auto versusZero = [&](const Formula& origin, Operator divide, Operator relation) {
            const Formula distance = combine(Operator::Subtract, wanted, origin);
            return combine(relation, combine(divide, distance, loop.step), Formula::constant(0));
        };
        return both(versusZero(loop.start, Operator::Modulo, Operator::Equal),
                    both(versusZero(loop.start, Operator::FloorDivide, Operator::GreaterEqual),
                         versusZero(loop.stop, Operator::FloorDivide, Operator::Less)));
    }

    Loop range(const Node& node) {
        std::vector<Formula> bounds = compileOperands(node);
        for (const Formula& bound : bounds) requireInteger(bound, "range");
        if (bounds.size() == 1) bounds.insert(bounds.begin(), Formula::constant(0));
        if (bounds.size() == 2) bounds.push_back(Formula::constant(1));
        return loopOver(bounds[0], bounds[1], bounds[2]);
    }

    Loop loopOver(const Formula& start, const Formula& stop, const Formula& step) {
        Loop loop{takeSlot(), start, stop, step};
        loop.typicalLength = m_sampler.enter(loop);
        return loop;
    }

    /// The positions of `length` items.
    Sequence positions(std::size_t length) {
        const Loop loop =
            loopOver(Formula::constant(0), sizeConstant(length), Formula::constant(1));
        return {{loop}, Formula::variable(loop.slot)};
    }

    Sequence sequence(const Node& node) {
        if (node.kind == Kind::Generator) return generator(node);
        if (isCallOf(node, Id::List)) return sequence(node[0]);
        if (isCallOf(node, Id::Range)) {
            const Loop loop = range(node);
            return {{loop}, Formula::variable(loop.slot)};
        }
        if (const ArrayView* array = findArray(node)) {
            const Sequence places = positions(array->count);
            return {places.clauses, load(node.name, *array, places.item), *array};
        }
        if (isPlain(node)) {
            const Value list = evaluate(node, m_scope, m_meter);
            const Sequence places = positions(lengthOf(list));
            return {places.clauses, lookUp(list, {&places.item, 1})};
        }
        if (node.kind != Kind::List)
            throw Failure("expected a range, a buffer, a list or a generator");
        const Sequence places = positions(node.operands.size());
        return {places.clauses, pick(compileOperands(node), places.item)};
    }

    Sequence generator(const Node& node) {
        const auto outer = static_cast<std::ptrdiff_t>(m_bound.size());
        std::vector<Clause> clauses;
        for (std::size_t at = 1; at < node.operands.size(); ++at) {
            if (node[at].kind == Kind::If) {
                clauses.emplace_back(compileCondition(node[at].operands[0]));
                continue;
            }
            const Sequence items = sequence(node[at][0]);
            clauses.insert(clauses.end(), items.clauses.begin(), items.clauses.end());
            m_bound.emplace_back(node[at].name, items.item);
        }
        Sequence items{std::move(clauses), compile(node[0])};
        m_bound.erase(m_bound.begin() + outer, m_bound.end());
        return items;
    }

    const Scope& m_scope;
    const Arrays& m_arrays;
    Meter m_meter;
    LoopSampler m_sampler;
    /// `i` and the loops' variables, innermost last.
    std::vector<std::pair<std::string_view, Formula>> m_bound;
    std::size_t m_slots = elementSlot + 1;
};

}  // namespace

Formula compile(const Node& root, const Scope& scope, const Arrays& arrays,
                const std::optional<Span>& elements) {
    return Compiler(scope, arrays, elements).compile(root);
}

}  // namespace hone::expr::blocks
