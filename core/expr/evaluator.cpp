#include "core/expr/evaluator.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "core/expr/functions.h"

namespace hone::expr {
namespace {

using Kind = Node::Kind;
using Id = Function::Id;

/// Takes the items of a sequence until it returns false.
using Consumer = std::function<bool(const Value&)>;

/// The names in force at one point: a loop's variable, if any, on top of those around it.
class Evaluator {
public:
    Evaluator(const Scope& scope, Meter& meter) : m_scope(scope), m_meter(meter) {}
    Evaluator(const Evaluator& outer, std::string_view name, const Value& value)
        : m_scope(outer.m_scope),
          m_meter(outer.m_meter),
          m_outer(&outer),
          m_name(name),
          m_value(&value) {}

    [[nodiscard]] Value evaluate(const Node& node) const {
        m_meter.charge(1);
        switch (node.kind) {
        case Kind::Literal:
            return copy(node.value);
        case Kind::Name:
            return copy(lookUp(node.name));
        case Kind::Binary:
            return binary(node);
        case Kind::Not:
            return {!evaluate(node[0]).truth()};
        case Kind::And:
        case Kind::Or: {
            Value left = evaluate(node[0]);
            return left.truth() == (node.kind == Kind::Or) ? left : evaluate(node[1]);
        }
        case Kind::Conditional:
            return evaluate(node[evaluate(node[1]).truth() ? 0 : 2]);
        case Kind::List:
            return {evaluateOperands(node)};
        case Kind::Index:
            return index(node);
        case Kind::Call:
            return call(node);
        default:
            return {collect(node)};
        }
    }

private:
    struct Range {
        std::int64_t start = 0;
        std::int64_t step = 1;
        std::int64_t length = 0;
    };

    [[nodiscard]] const Value& lookUp(const std::string& name) const {
        for (const Evaluator* loop = this; loop->m_outer != nullptr; loop = loop->m_outer) {
            if (loop->m_name == name) return *loop->m_value;
        }
        if (const auto found = m_scope.find(name); found != m_scope.end()) return found->second;
        if (const Value* constant = findConstant(name)) return *constant;
        std::vector<std::string> known;
        for (const auto& entry : m_scope) known.push_back(entry.first);
        throw unknownName(name, std::move(known));
    }

    [[nodiscard]] Value copy(const Value& value) const {
        if (!value.isNumber()) m_meter.chargeFor(value);
        return value;
    }

    /// Like evaluate(), but doesn't copy what already exists. A new value goes into `storage`.
    const Value& view(const Node& node, Value& storage) const {
        if (node.kind == Kind::Literal) return node.value;
        if (node.kind == Kind::Name) return lookUp(node.name);
        if (node.kind == Kind::Index) return viewItem(node, storage);
        return storage = evaluate(node);
    }

    const Value& viewItem(const Node& node, Value& storage) const {
        m_meter.charge(1);
        const Value& sequence = view(node[0], storage);
        const std::size_t length = lengthOf(sequence);
        const std::int64_t at = listPosition(toInteger(evaluate(node[1]), "an index"), length);
        if (const auto* list = std::get_if<Value::List>(&sequence.data)) return (*list)[at];
        return storage = Value{std::get<std::string>(sequence.data).substr(at, 1)};
    }

    [[nodiscard]] Value index(const Node& node) const {
        Value storage;
        return copy(viewItem(node, storage));
    }

    [[nodiscard]] Value binary(const Node& node) const {
        Value leftStorage;
        Value rightStorage;
        const Value& left = view(node[0], leftStorage);
        const Value& right = view(node[1], rightStorage);
        const bool isSign = !node.name.empty();
        if (isSign && !right.isNumber()) {
            throw Failure(fmt::format("'{}' needs a number, not {}", node.name, right.typeName()));
        }
        return apply(node.op, left, right, m_meter);
    }

    [[nodiscard]] Value::List evaluateOperands(const Node& node) const {
        Value::List values;
        values.reserve(node.operands.size());
        for (const Node::Pointer& operand : node.operands) values.push_back(evaluate(*operand));
        return values;
    }

    [[nodiscard]] Range range(const Node& call) const {
        const auto argument = [&](std::size_t at) {
            return toInteger(evaluate(call[at]), "range");
        };
        const std::size_t count = call.operands.size();
        const std::int64_t start = count > 1 ? argument(0) : 0;
        const std::int64_t stop = argument(count > 1 ? 1 : 0);
        const std::int64_t step = count > 2 ? argument(2) : 1;
        return {start, step, rangeLength(start, stop, step)};
    }

    /// Ranges and generators are never stored. Returns false if `consume` stopped it.
    bool forEach(const Node& sequence, const Consumer& consume) const {
        const auto offer = [&](const Value& item) {
            m_meter.charge(1);
            return consume(item);
        };
        if (sequence.kind == Kind::Generator) return generate(sequence, 1, consume);
        if (isCallOf(sequence, Id::Range)) {
            const Range items = range(sequence);
            for (std::int64_t at = 0, item = items.start; at < items.length; ++at) {
                if (at > 0) item += items.step;
                if (!offer({item})) return false;
            }
            return true;
        }
        Value storage;
        const Value& items = view(sequence, storage);
        if (const auto* list = std::get_if<Value::List>(&items.data))
            return std::ranges::all_of(*list, offer);
        for (std::size_t at = 0; at < lengthOf(items); ++at) {
            if (!offer({std::get<std::string>(items.data).substr(at, 1)})) return false;
        }
        return true;
    }

    bool generate(const Node& generator, std::size_t position, const Consumer& consume) const {
        if (position == generator.operands.size()) return consume(evaluate(generator[0]));
        const Node& clause = generator[position];
        if (clause.kind == Kind::If) {
            return !evaluate(clause[0]).truth() || generate(generator, position + 1, consume);
        }
        return forEach(clause[0], [&](const Value& item) {
            return Evaluator(*this, clause.name, item).generate(generator, position + 1, consume);
        });
    }

    [[nodiscard]] Value::List collect(const Node& sequence) const {
        Value::List items;
        forEach(sequence, [&](const Value& item) {
            requireRoom(items.size() + 1);
            items.push_back(copy(item));
            return true;
        });
        return items;
    }

    [[nodiscard]] Value sorted(const Node& sequence) const {
        Value::List items = collect(sequence);
        std::ranges::stable_sort(items, [&](const Value& left, const Value& right) {
            m_meter.charge(1);
            return apply(Operator::Less, left, right, m_meter).truth();
        });
        return {std::move(items)};
    }

    [[nodiscard]] Value length(const Node& sequence) const {
        if (isCallOf(sequence, Id::Range)) return {range(sequence).length};
        Value storage;
        return {static_cast<std::int64_t>(lengthOf(view(sequence, storage)))};
    }

    [[nodiscard]] Value extreme(const Node& call, Operator beats) const {
        std::optional<Value> best;
        const auto consider = [&](const Value& item) {
            if (!best || apply(beats, item, *best, m_meter).truth()) best = copy(item);
            return true;
        };
        if (call.operands.size() == 1) {
            forEach(call[0], consider);
        } else {
            for (const Node::Pointer& operand : call.operands) consider(evaluate(*operand));
        }
        if (!best) throw Failure(fmt::format("{}() of an empty sequence", call.function->name));
        return *best;
    }

    [[nodiscard]] Value fold(const Node& call, Operator op, std::int64_t identity) const {
        Number total = Number::of(identity);
        forEach(call[0], [&](const Value& item) {
            total = apply(op, total, toNumber(item, call.function->name));
            return !total.failed();
        });
        return total.value();
    }

    [[nodiscard]] Value call(const Node& node) const {
        switch (node.function->id) {
        case Id::Range:
            return {collect(node)};
        case Id::List:
            return {collect(node[0])};
        case Id::Sorted:
            return sorted(node[0]);
        case Id::Len:
            return length(node[0]);
        case Id::Min:
            return extreme(node, Operator::Less);
        case Id::Max:
            return extreme(node, Operator::Greater);
        case Id::Sum:
            return fold(node, Operator::Add, 0);
        case Id::Prod:
            return fold(node, Operator::Multiply, 1);
        case Id::All:
            return {forEach(node[0], &Value::truth)};
        case Id::Any:
            return {!forEach(node[0], std::not_fn(&Value::truth))};
        default:
            return copy(callOnValues(*node.function, evaluateOperands(node)));
        }
    }

    const Scope& m_scope;
    Meter& m_meter;
    const Evaluator* m_outer = nullptr;
    std::string_view m_name;
    const Value* m_value = nullptr;
};

}  // namespace

Value evaluate(const Node& node, const Scope& scope, Meter& meter) {
    return Evaluator(scope, meter).evaluate(node);
}

}  // namespace hone::expr
