#include <algorithm>
#include <utility>

#include "core/authoring/guessing/name_hints.h"
#include "core/authoring/guessing/tracer.h"

namespace hone::guessing {
namespace {

std::size_t endOfStatement(TokenSpan code, std::size_t from) {
    for (; from < code.size() && code[from] != ";"; ++from) {
        if (code[from] == "{") return std::min(closerOf(code, from) + 1, code.size());
        if (code[from] == "(") from = closerOf(code, from);
    }
    return std::min(from, code.size());
}

/// `i + step <= n` as `i < n`, in a loop that adds that step.
Tokens asCounterTest(Tokens condition, const Tokens& steps) {
    if (steps.size() == 4 && steps[1] == "+" && condition.size() > 4 && condition[0] == steps[0] &&
        condition[1] == "+" && condition[2] == steps[3] && condition[3] == "<=") {
        condition.erase(condition.begin() + 1, condition.begin() + 3);
        condition[1] = "<";
    }
    return condition;
}

}  // namespace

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
    } else if (peek() == "do" && peek(1) == "{") {
        advanceChanged(bracketed(m_code, m_at + 1), "", Polynomial::symbol(Polynomial::unknown));
    } else if (peek() == "return") {
        ++m_at;
        m_returned = assignment().value;
    } else if (const auto end = endOfCompoundType(m_code, m_at)) {
        for (; m_at < *end; ++m_at) m_usage.names.insert(peek());
        declaration();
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
        while (peek() == "[") {
            // First, since a function that it calls may declare the same name.
            Polynomial extent = evaluate(takeBrackets());
            m_arrays[name].push_back(std::move(extent));
        }
        if (external) m_usage.dynamicShared = type;
        Polynomial value = Polynomial::symbol(Polynomial::unknown);
        if (peek() == "=") {
            ++m_at;
            value = m_usage.values.emplace_back(assignment().value);
        }
        m_variables[name] = std::move(value);
    } while (peek() == ",");
}

/// What the statement at `at` adds to the variable there, if that is the same in every round.
Polynomial Tracer::incrementAt(TokenSpan code, std::size_t at) {
    const std::string operation = tokenAt(code, at + 1) + tokenAt(code, at + 2);
    if (operation == "++" || tokenAt(code, at - 2) + tokenAt(code, at - 1) == "++")
        return Polynomial::number(1);
    std::size_t end = at;
    while (end < code.size() && !isAmong(code[end], "; , [")) ++end;
    if (operation != "+=" || tokenAt(code, end) == "[")
        return Polynomial::symbol(Polynomial::unknown);
    return evaluate(code.subspan(at + 3, end - at - 3));
}

/// What a loop adds to has, in any round but the first, a value that one pass doesn't see.
void Tracer::advanceChanged(TokenSpan code, const std::string& counter, const Polynomial& rounds) {
    const Polynomial unknown = Polynomial::symbol(Polynomial::unknown);
    std::size_t innerLoopEnd = 0;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (isAmong(code[at], "for while do"))
            innerLoopEnd = std::max(innerLoopEnd, endOfStatement(code, at));
        const bool changes =
            isAmong(tokenAt(code, at + 1) + tokenAt(code, at + 2), "+= ++ *= <<=") ||
            tokenAt(code, at - 2) + tokenAt(code, at - 1) == "++";
        if (!changes || code[at] == counter || !m_variables.contains(code[at])) continue;
        const Polynomial increment = at < innerLoopEnd ? unknown : incrementAt(code, at);
        const bool isSteady =
            !increment.mentions(traced::sweep) && !increment.mentions(traced::loaded);
        Polynomial& value = m_variables[code[at]];
        value = value + (isSteady ? increment * (rounds - Polynomial::number(1)) *
                                        Polynomial::symbol(traced::sweep)
                                  : unknown);
    }
}

void Tracer::loop() {
    ++m_at;
    std::vector<Tokens> clauses = splitTokens(takeBrackets(), ";");
    if (clauses.size() == 1) clauses.insert(clauses.begin(), Tokens());
    clauses.resize(3);
    const std::size_t begin = std::min(m_at, m_code.size());
    m_at = endOfStatement(m_code, begin);
    const TokenSpan body = m_code.subspan(begin, m_at - begin);

    const Tokens condition = asCounterTest(clauses[1], clauses[2]);
    const std::string& counter = tokenAt(condition, 0);
    if (tokenAt(clauses[0], 0) == counter) m_variables.erase(counter);
    runStatements(clauses[0]);
    evaluate(condition);
    const Polynomial first = evaluate(TokenSpan(&counter, 1));

    const Polynomial unknown = Polynomial::symbol(Polynomial::unknown);
    const Polynomial one = Polynomial::number(1);
    const Polynomial outerTrips = m_trips;
    const std::string& comparison = tokenAt(condition, 1);
    const bool counts =
        m_variables.contains(counter) && condition.size() > 2 && isAmong(comparison, "< <= > >=");
    Polynomial rounds = unknown;
    if (counts) {
        const TokenSpan steps = clauses[2];
        const std::size_t stepAt = std::ranges::find(steps, counter) - steps.begin();
        const bool hasStep = stepAt < steps.size();
        const bool falls = tokenAt(steps, stepAt + 1) + tokenAt(steps, stepAt + 2) == "--" ||
                           tokenAt(steps, stepAt - 1) == "-";
        const Polynomial step = hasStep && !falls ? incrementAt(steps, stepAt) : one;
        Polynomial last = first;
        if (comparison[0] == '<') {
            const Polynomial bound =
                evaluate(splitTokens(TokenSpan(condition).subspan(2), "&&").at(0));
            m_usage.loops.push_back({first, bound});
            last = bound - Polynomial::number(comparison == "<" ? 1 : 0);
            if (hasStep) rounds = (last + one - first) / step;
            if (hasStep && first.terms().empty()) combine("/", last + one, step);
        }
        // A counter that keeps within its block's share still tells which block that is.
        const bool isShare = last.mentions(traced::group);
        // The last of whole steps starts one step before the end.
        const bool takesWholeSteps = rounds.terms().size() == 1 && !rounds.mentions("%") &&
                                     !rounds.mentions(Polynomial::unknown) &&
                                     !rounds.mentions(traced::loaded);
        const Polynomial reached =
            takesWholeSteps ? last - (step - one) * Polynomial::symbol(traced::rounding) : last;
        m_variables[counter] = isShare ? reached : reached * Polynomial::symbol(traced::sweep);
        const Polynomial trips = ((isShare ? last - first : last) + one) / step;
        const bool understood =
            !trips.mentions(Polynomial::unknown) && !trips.mentions(traced::loaded);
        m_trips =
            m_usage.trips.emplace_back(m_trips * (understood ? trips : Polynomial::number(4)));
    }
    if (rounds.mentions("%") || rounds.mentions(traced::loaded)) rounds = unknown;
    advanceChanged(clauses[2], counts ? counter : "", rounds);
    advanceChanged(body, counts ? counter : "", rounds);
    runStatements(body);
    m_trips = outerTrips;
}

Polynomial Tracer::callOwn(const DeclaredFunction& function,
                           const std::vector<Polynomial>& arguments,
                           const std::vector<Polynomial>& templateArguments) {
    Variables outer = std::exchange(m_variables, m_globals);
    const std::optional<Polynomial> returned = std::exchange(m_returned, std::nullopt);
    const auto bind = [this](const std::vector<Variable>& names,
                             const std::vector<Polynomial>& values) {
        for (std::size_t at = 0; at < std::min(names.size(), values.size()); ++at) {
            if (!names[at].type.empty()) m_variables[names[at].name] = values[at];
        }
    };
    bind(function.templateParameters, templateArguments);
    bind(function.parameters, arguments);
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

Polynomial traceValue(const Declarations& declared, TokenSpan expression, const TraceInput& input,
                      TokenSpan before) {
    Usage ignored;
    Tracer tracer(declared, input, ignored);
    tracer.runStatements(before);
    return tracer.evaluate(expression);
}

}  // namespace hone::guessing
