#pragma once

#include "core/authoring/guessing/usage.h"

namespace hone::guessing {

/// Reads the code of one function, and adds what it does to a Usage. It parses loosely, steps over
/// what it doesn't know, and takes both sides of every branch.
class Tracer {
public:
    using Variables = std::map<std::string, Polynomial>;

    Tracer(const Declarations& declared, const TraceInput& input, Usage& usage);

    void runStatements(TokenSpan code);
    Polynomial evaluate(TokenSpan code);

private:
    struct Operand {
        Polynomial value = Polynomial::symbol(Polynomial::unknown);
        /// What an assignment to it would change: a variable, or one of Usage::accesses.
        std::string variable;
        std::optional<std::size_t> access;
    };

    // tracer_statements.cpp
    void statement();
    void declaration();
    void loop();
    void advanceChanged(TokenSpan code, const std::string& counter, const Polynomial& rounds);
    Polynomial incrementAt(TokenSpan code, std::size_t at);
    Polynomial callOwn(const DeclaredFunction& function, const std::vector<Polynomial>& arguments,
                       const std::vector<Polynomial>& templateArguments);
    [[nodiscard]] bool startsDeclaration() const;

    // tracer_expressions.cpp
    Operand assignment();
    Operand binary(int weakest);
    Polynomial combine(const std::string& operation, const Polynomial& left,
                       const Polynomial& right);
    Operand unary();
    Operand primary();
    Operand postfix(Operand operand);
    Polynomial call(const std::string& name, TokenSpan templateArguments);
    Polynomial askGroup(const Polynomial& group, const std::string& question);
    std::vector<Polynomial> evaluateEach(TokenSpan list);
    Polynomial callBuiltin(const std::string& name, const std::vector<Polynomial>& arguments);
    Polynomial launchValue(std::string_view name, const std::string& axis);
    Operand dereference(const Polynomial& pointer);
    TokenSpan takeBrackets();

    [[nodiscard]] const std::string& peek(std::size_t ahead = 0) const {
        return tokenAt(m_code, m_at + ahead);
    }

    const Declarations& m_declared;
    const TraceInput& m_input;
    Usage& m_usage;
    TokenSpan m_code;
    std::size_t m_at = 0;
    Variables m_variables;
    Variables m_globals;
    std::map<std::string, std::vector<Polynomial>> m_arrays;
    Polynomial m_trips = Polynomial::number(1);
    std::optional<Polynomial> m_returned;
    int m_callDepth = 0;
    /// Bounds the work where functions call each other many times over.
    int m_callsLeft = 2000;
};

}  // namespace hone::guessing
