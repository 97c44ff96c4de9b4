#include <algorithm>
#include <utility>

#include "core/authoring/guessing/name_hints.h"
#include "core/authoring/guessing/tracer.h"

namespace hone::guessing {

Tracer::Tracer(const Declarations& declared, const TraceInput& input, Usage& usage)
    : m_declared(declared), m_input(input), m_usage(usage), m_variables(input.known) {
    runStatements(declared.globals);
    m_globals = m_variables;
}

void Tracer::runStatements(TokenSpan code) {
    const TokenSpan outer = std::exchange(m_code, code);
    const std::size_t outerAt = std::exchange(m_at, 0);
    while (m_at < m_code.size()) statement();
    m_code = outer;
    m_at = outerAt;
}

Polynomial Tracer::evaluate(TokenSpan code) {
    const TokenSpan outer = std::exchange(m_code, code);
    const std::size_t outerAt = std::exchange(m_at, 0);
    Polynomial value = assignment().value;
    while (m_at < m_code.size()) {
        ++m_at;
        assignment();
    }
    m_code = outer;
    m_at = outerAt;
    return value;
}

void Tracer::statement() {
    const std::size_t start = m_at;
    if (isAmong(peek(), "for while") && peek(1) == "(") {
        loop();
    } else if (isAmong(peek(), "if switch")) {
        m_at += peek(1) == "constexpr" ? 2 : 1;
        evaluate(takeBrackets());
    } else if (peek() == "return") {
        ++m_at;
        m_returned = assignment().value;
    } else if (startsDeclaration()) {
        declaration();
    } else if (!isAmong(peek(), "else do case")) {
        assignment();
    }
    if (m_at == start) ++m_at;
}

bool Tracer::startsDeclaration() const {
    if (!isNameToken(peek()) || isAmong(peek(), "else do case") || isAmong(peek(1), "( = [")) {
        return false;
    }
    return isQualifier(peek()) || m_declared.isType(peek()) || isNameToken(peek(1));
}

void Tracer::declaration() {
    bool external = false;
    std::string type;
    for (; isNameToken(peek()) && !isAmong(peek(1), "= [ , ; ( {"); ++m_at) {
        external |= peek() == "extern";
        if (!isQualifier(peek())) type = peek();
    }
    do {
        while (isAmong(peek(), "* & ,") || (isNameToken(peek()) && isNameToken(peek(1)))) ++m_at;
        if (!isNameToken(peek())) return;
        const std::string name = m_code[m_at++];
        m_arrays.erase(name);
        while (peek() == "[") m_arrays[name].push_back(evaluate(takeBrackets()));
        if (external) m_usage.dynamicShared = type;
        Polynomial value = Polynomial::symbol(Polynomial::unknown);
        if (peek() == "=") {
            ++m_at;
            value = m_usage.values.emplace_back(assignment().value);
        }
        m_variables[name] = std::move(value);
    } while (peek() == ",");
}

std::size_t Tracer::endOfStatement(std::size_t from) const {
    for (; from < m_code.size() && m_code[from] != ";"; ++from) {
        if (m_code[from] == "{") return std::min(closerOf(m_code, from) + 1, m_code.size());
        if (m_code[from] == "(") from = closerOf(m_code, from);
    }
    return std::min(from, m_code.size());
}

/// What a loop adds to has, in any round but the first, a value that one pass doesn't see.
void Tracer::forgetChanged(TokenSpan code) {
    for (std::size_t at = 0; at < code.size(); ++at) {
        const auto variable = m_variables.find(code[at]);
        const bool changes =
            isAmong(tokenAt(code, at + 1) + tokenAt(code, at + 2), "+= ++ *= <<=") ||
            tokenAt(code, at - 2) + tokenAt(code, at - 1) == "++";
        if (variable == m_variables.end() || !changes) continue;
        variable->second = variable->second + Polynomial::symbol(Polynomial::unknown);
    }
}

Polynomial Tracer::tripsOf(TokenSpan step, const Polynomial& bound) {
    const Polynomial few = Polynomial::number(4);
    Polynomial trips = bound;
    if (tokenAt(step, 2) == "=") {
        trips = tokenAt(step, 1) == "+" ? bound / evaluate(step.subspan(3)) : few;
    } else if (tokenAt(step, 1) == "=") {
        trips = few;
    }
    const bool understood = !trips.mentions(Polynomial::unknown) && !trips.mentions(traced::loaded);
    return understood ? trips : few;
}

void Tracer::loop() {
    ++m_at;
    std::vector<Tokens> clauses = splitTokens(takeBrackets(), ";");
    if (clauses.size() == 1) clauses.insert(clauses.begin(), Tokens());
    clauses.resize(3);
    const std::size_t begin = std::min(m_at, m_code.size());
    m_at = endOfStatement(begin);
    const TokenSpan body = m_code.subspan(begin, m_at - begin);

    const Tokens& condition = clauses[1];
    const std::string& counter = tokenAt(condition, 0);
    if (tokenAt(clauses[0], 0) == counter) m_variables.erase(counter);
    runStatements(clauses[0]);
    evaluate(condition);
    const Polynomial first = evaluate(TokenSpan(&counter, 1));
    forgetChanged(clauses[2]);
    forgetChanged(body);

    const Polynomial outerTrips = m_trips;
    const std::string& comparison = tokenAt(condition, 1);
    if (m_variables.contains(counter) && condition.size() > 2 && isAmong(comparison, "< <= > >=")) {
        Polynomial last = first;
        if (comparison[0] == '<') {
            const Polynomial bound =
                evaluate(splitTokens(TokenSpan(condition).subspan(2), "&&").at(0));
            m_usage.loops.push_back({first, bound});
            last = bound - Polynomial::number(comparison == "<" ? 1 : 0);
        }
        // A counter that keeps within its block's share still tells which block that is.
        m_variables[counter] =
            last.mentions(traced::group) ? last : last * Polynomial::symbol(traced::sweep);
        const Polynomial span = last.mentions(traced::group) ? last - first : last;
        m_trips =
            m_usage.trips.emplace_back(m_trips * tripsOf(clauses[2], span + Polynomial::number(1)));
    }
    runStatements(body);
    m_trips = outerTrips;
}

Polynomial Tracer::callOwn(const DeclaredFunction& function,
                           const std::vector<Polynomial>& arguments) {
    Variables outer = std::exchange(m_variables, m_globals);
    const std::optional<Polynomial> returned = std::exchange(m_returned, std::nullopt);
    for (std::size_t at = 0; at < std::min(arguments.size(), function.parameters.size()); ++at) {
        m_variables[function.parameters[at].name] = arguments[at];
    }
    --m_callsLeft;
    ++m_callDepth;
    runStatements(function.body);
    --m_callDepth;
    m_variables = std::move(outer);
    return std::exchange(m_returned, returned).value_or(Polynomial::symbol(Polynomial::unknown));
}

Usage traceUsage(const Declarations& declared, TokenSpan body, const TraceInput& input) {
    Usage usage;
    Tracer(declared, input, usage).runStatements(body);
    return usage;
}

Polynomial traceValue(const Declarations& declared, TokenSpan expression, const TraceInput& input) {
    Usage ignored;
    return Tracer(declared, input, ignored).evaluate(expression);
}

}  // namespace hone::guessing
