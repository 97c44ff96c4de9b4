#include <algorithm>
#include <array>
#include <cmath>

#include "core/authoring/guessing/name_hints.h"
#include "core/authoring/guessing/tracer.h"

namespace hone::guessing {
namespace {

Polynomial unknownValue() {
    return Polynomial::symbol(Polynomial::unknown);
}

/// 0 for what is no binary operator.
int precedenceOf(const std::string& token) {
    static constexpr std::array<std::string_view, 10> levels{
        "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"};
    const auto level =
        std::ranges::find_if(levels, [&](auto list) { return isAmong(token, list); });
    return level != levels.end() ? static_cast<int>(level - levels.begin()) + 1 : 0;
}

bool variesByThread(const Polynomial& value) {
    return value.mentions(traced::group) || value.mentions(traced::local) ||
           value.mentions(traced::sweep) || value.mentions(traced::loaded);
}

/// Through another type, the same index reaches another distance.
Polynomial afterPointerCast(const Polynomial& value) {
    return value.mentions(traced::address) ? value + unknownValue() : value;
}

}  // namespace

TokenSpan Tracer::takeBrackets() {
    const TokenSpan inside = bracketed(m_code, m_at);
    m_at = closerOf(m_code, m_at) + 1;
    return inside;
}

Tracer::Operand Tracer::assignment() {
    Operand target = binary(1);
    if (peek() == "?") {
        ++m_at;
        const Polynomial first = assignment().value;
        if (peek() == ":") ++m_at;
        const Polynomial second = assignment().value;
        return {variesByThread(second) && !variesByThread(first) ? second : first};
    }
    const bool compound = precedenceOf(peek()) > 0 && peek(1) == "=";
    if (peek() != "=" && !compound) return target;
    const std::string operation = peek();
    m_at += compound ? 2 : 1;
    Polynomial value = assignment().value;
    if (compound) value = combine(operation, target.value, value);
    m_usage.values.push_back(value);
    if (target.access) {
        m_usage.accesses[*target.access].reads = compound;
        m_usage.accesses[*target.access].writes = true;
    } else if (!target.variable.empty() &&
               (variesByThread(value) || !variesByThread(target.value))) {
        // Otherwise it is most likely a clamp, as in `if (x < 0) x = 0`.
        m_variables[target.variable] = value;
    }
    return {value};
}

Tracer::Operand Tracer::binary(int weakest) {
    Operand left = unary();
    for (int level = 0; (level = precedenceOf(peek())) >= weakest && peek(1) != "=";) {
        const std::string operation = m_code[m_at++];
        const Polynomial right = binary(level + 1).value;
        left = {combine(operation, left.value, right)};
    }
    return left;
}

Polynomial Tracer::combine(const std::string& operation, const Polynomial& left,
                           const Polynomial& right) {
    const Polynomial sweep = Polynomial::symbol(traced::sweep);
    if (operation == "+" || operation == "|") return left + right;
    if (operation == "-") return left - right;
    if (operation == "*") return left * right;
    if (operation == "/") {
        Polynomial quotient = left / right;
        for (const Term& term : quotient.terms()) {
            if (quotient.terms().size() == 1 || term.has(traced::local + "0"))
                m_usage.quotients.push_back(term);
        }
        const bool countsFromZero = std::ranges::all_of(left.terms(), [](const Polynomial& term) {
            return variesByThread(term) || term.mentions(traced::rounding);
        });
        if (left.terms().empty() || !countsFromZero || left.mentions(traced::loaded) ||
            variesByThread(right))
            return quotient;
        // The last of the count ends a row.
        return quotient -
               (right - Polynomial::number(1)) * Polynomial::symbol(traced::rounding) / right;
    }
    if (operation == "%") return (right - Polynomial::number(1)) * sweep;
    if (operation == "&") return variesByThread(right) ? left : right * sweep;
    if (isAmong(operation, "<< >>") && right.terms().size() == 1 &&
        right.terms()[0].powers.empty()) {
        const double bits = right.terms()[0].factor;
        return left * Polynomial::number(std::exp2(operation == "<<" ? bits : -bits));
    }
    if (isAmong(operation, "< <= > >=")) {
        m_usage.comparisons.push_back({left, right});
        m_usage.comparisons.push_back({right, left});
    }
    return unknownValue();
}

Tracer::Operand Tracer::unary() {
    if (isAmong(peek(), "+ - ! ~ * &")) {
        const std::string sign = m_code[m_at++];
        const Operand operand = unary();
        if (sign == "*") return dereference(operand.value);
        if (sign == "-") return {Polynomial() - operand.value};
        if (sign != "&" || !operand.access) return {sign == "+" ? operand.value : unknownValue()};
        Usage::Access& access = m_usage.accesses[*operand.access];
        access.reads = false;
        return {Polynomial::symbol(traced::address + access.buffer) + access.index};
    }
    if (peek() == "(" && (isQualifier(peek(1)) || m_declared.isType(peek(1))) && peek(2) != "(" &&
        !m_variables.contains(peek(1))) {
        takeBrackets();
        return {afterPointerCast(unary().value)};
    }
    return postfix(primary());
}

Tracer::Operand Tracer::primary() {
    if (peek() == "(") {
        // `(*p)` and `(a[i])` may be assigned to.
        const std::size_t close = closerOf(m_code, m_at++);
        Operand inside = assignment();
        for (; m_at < close; assignment()) ++m_at;
        m_at = close + 1;
        return inside;
    }
    if (const auto literal = literalValue(peek())) {
        ++m_at;
        return {Polynomial::number(static_cast<double>(*literal))};
    }
    if (!isNameToken(peek())) {
        if (!peek().empty() && !isAmong(peek(), "; , ) ] { } :")) ++m_at;
        return {};
    }
    while (peek(1) == ":" && peek(2) == ":" && isNameToken(peek(3))) m_at += 3;
    const std::string name = m_code[m_at++];
    m_usage.names.insert(name);
    if (isAmong(name, "threadIdx blockIdx blockDim gridDim") && isAmong(peek(1), "x y z")) {
        m_at += 2;
        return {launchValue(name, std::to_string(m_code[m_at - 1][0] - 'x'))};
    }
    if (const auto variable = m_variables.find(name); variable != m_variables.end()) {
        return {variable->second, name};
    }
    const bool isTemplate = peek() == "<" && tokenAt(m_code, closerOf(m_code, m_at) + 1) == "(";
    const TokenSpan templateArguments = isTemplate ? takeBrackets() : TokenSpan();
    if (peek() == "(") return {call(name, templateArguments)};
    if (name == "warpSize") return {Polynomial::number(32)};
    if (isAmong(name, "grid_size_x grid_size_y grid_size_z")) {
        return {launchValue("gridDim", std::to_string(name.back() - 'x'))};
    }
    return {.variable = name};
}

Tracer::Operand Tracer::postfix(Operand operand) {
    const auto array = m_arrays.find(operand.variable);
    const auto extents = array != m_arrays.end() ? array->second : std::vector<Polynomial>();
    for (std::size_t dimension = 0;;) {
        if (peek() == "[") {
            const Polynomial index = evaluate(takeBrackets());
            m_usage.values.push_back(index);
            if (dimension < extents.size()) {
                m_usage.arrayIndices.push_back({index, extents[dimension++]});
            }
            if (operand.access) {  // a row of an array, or a member
                Polynomial& outer = m_usage.accesses[*operand.access].index;
                outer = outer + unknownValue();
            } else {
                operand = dereference(operand.value + index);
            }
        } else if (peek() == "." && isNameToken(peek(1))) {
            const std::string& member = peek(1);
            m_at += 2;
            if (const auto lane = m_variables.find(operand.variable + "." + member);
                lane != m_variables.end()) {
                operand = {lane->second};
            } else if (peek() == "(" && peek(1) == ")") {
                m_at += 2;
                operand = {askGroup(operand.value, member)};
            } else if (!operand.access) {
                operand = {};
            }
        } else if (peek() == "-" && peek(1) == ">") {
            m_at += 3;
            operand = dereference(operand.value);
        } else if (isAmong(peek(), "+ -") && peek(1) == peek()) {
            m_at += 2;
            if (operand.access) m_usage.accesses[*operand.access].writes = true;
        } else {
            return operand;
        }
    }
}

Tracer::Operand Tracer::dereference(const Polynomial& pointer) {
    for (const Term& term : pointer.terms()) {
        if (term.powers.size() != 1 || !Polynomial(term).mentions(traced::address)) continue;
        const std::string buffer = term.powers.begin()->first.substr(traced::address.size());
        m_usage.accesses.push_back({buffer, pointer - term});
        return {.value = m_input.integerBuffers.contains(buffer)
                             ? Polynomial::symbol(traced::loaded + buffer)
                             : unknownValue(),
                .access = m_usage.accesses.size() - 1};
    }
    return {};
}

Polynomial Tracer::launchValue(std::string_view name, const std::string& axis) {
    const auto along = [&](const std::string& symbol) {
        return Polynomial::symbol(*m_usage.names.insert(symbol + axis).first);
    };
    if (isAmong(name, "threadIdx get_local_id")) return along(traced::local);
    if (isAmong(name, "blockIdx get_group_id")) return along(traced::group);
    if (isAmong(name, "blockDim get_local_size")) return along(traced::block);
    if (isAmong(name, "gridDim get_num_groups")) return along(traced::grid);
    if (name == "get_global_size") return along(traced::grid) * along(traced::block);
    if (name != "get_global_id") return {};
    return along(traced::group) * along(traced::block) + along(traced::local);
}

/// A member function of a cooperative group, in a launch with one axis.
Polynomial Tracer::askGroup(const Polynomial& group, const std::string& question) {
    const bool asksRank = question == "thread_rank";
    const bool asksSize = isAmong(question, "size num_threads");
    if (group.mentions(traced::tileGroup)) {
        Polynomial size = group / Polynomial::symbol(traced::tileGroup);
        if (asksSize) return size;
        if (asksRank) return combine("%", launchValue("threadIdx", "0"), size);
        if (question == "meta_group_rank") return combine("/", launchValue("threadIdx", "0"), size);
        if (question == "meta_group_size") return combine("/", launchValue("blockDim", "0"), size);
    } else if (group.mentions(traced::blockGroup) && (asksRank || asksSize)) {
        return launchValue(asksRank ? "threadIdx" : "blockDim", "0");
    } else if (group.mentions(traced::gridGroup) && (asksRank || asksSize)) {
        return launchValue(asksRank ? "get_global_id" : "get_global_size", "0");
    }
    return unknownValue();
}

std::vector<Polynomial> Tracer::evaluateEach(TokenSpan list) {
    std::vector<Polynomial> values;
    for (const Tokens& item : splitTokens(list, ",")) values.push_back(evaluate(item));
    return values;
}

Polynomial Tracer::call(const std::string& name, TokenSpan templateArguments) {
    const TokenSpan written = takeBrackets();
    if (name == "sizeof") return Polynomial::number(4);
    if (name.starts_with("get_") && written.size() == 1 && isAmong(written[0], "0 1 2"))
        return launchValue(name, written[0]);
    const std::vector<Polynomial> constants = evaluateEach(templateArguments);
    const std::vector<Polynomial> arguments = evaluateEach(written);
    if (name == "this_thread_block") return Polynomial::symbol(traced::blockGroup);
    if (name == "this_grid") return Polynomial::symbol(traced::gridGroup);
    if (name == "tiled_partition" && !constants.empty())
        return constants[0] * Polynomial::symbol(traced::tileGroup);
    constexpr int deepestCall = 8;
    const auto own = std::ranges::find(m_declared.functions, name, &DeclaredFunction::name);
    // An atomic of the source's own is a loop around casts, which says less than its name.
    if (own != m_declared.functions.end() && m_callDepth < deepestCall && m_callsLeft > 0 &&
        !name.starts_with("atom")) {
        return callOwn(*own, arguments, constants);
    }
    return arguments.empty() ? unknownValue() : callBuiltin(name, arguments);
}

Polynomial Tracer::callBuiltin(const std::string& name, const std::vector<Polynomial>& arguments) {
    const Polynomial& first = arguments.front();
    if (name.ends_with("_cast") && peek() == "[" && peek(1) == "0" && peek(2) == "]") return first;
    if (name.ends_with("_cast") || m_declared.isType(name)) return afterPointerCast(first);
    if (isAmong(name, "__ldg __ldcs __ldcg __ldca __ldlu __ldcv")) return dereference(first).value;
    if (isAmong(name, "mul24 __mul24 __umul24")) return first * arguments.back();
    if (name == "mad24" && arguments.size() == 3) return first * arguments[1] + arguments[2];
    if (isAmong(name, "min max clamp abs")) {
        const auto varying = std::ranges::find_if(arguments, variesByThread);
        if (varying == arguments.end()) return first;
        if (name == "min" && varying == arguments.begin()) combine("<", first, arguments.back());
        return *varying;
    }
    const bool atomic = name.starts_with("atom");
    // Each names the corner of a tile, and sizes are rounded up to whole matrices.
    const bool movesTile = isAmong(name, "load_matrix_sync store_matrix_sync");
    const bool stores =
        name.starts_with("vstore") || name.starts_with("__st") || name == "store_matrix_sync";
    const bool isExact = atomic || movesTile || name.starts_with("__st");
    for (const Polynomial& argument : arguments) {
        const auto position = dereference(isExact ? argument : afterPointerCast(argument)).access;
        if (!position) continue;
        Usage::Access& access = m_usage.accesses[*position];
        access.reads = !stores && !atomic;
        access.writes = !name.starts_with("vload") && name != "load_matrix_sync";
        access.atomic = atomic;
    }
    return unknownValue();
}

}  // namespace hone::guessing
