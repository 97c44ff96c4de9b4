#include "core/expr/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "core/expr/functions.h"
#include "core/expr/lexer.h"

namespace hone::expr {
namespace {

using Kind = Node::Kind;
using Pointer = Node::Pointer;

/// How tightly an operator between the comparisons and the signs binds; 0 for the others.
int precedence(Operator op) {
    static constexpr std::array levels{5, 5, 6, 6, 6, 6, 0, 4, 4, 3, 1, 2};
    return isComparison(op) ? 0 : levels.at(static_cast<std::size_t>(op));
}

/// Recursive descent, from the loosest binding to the tightest.
class Parser {
public:
    explicit Parser(std::string_view text) : m_tokens(tokenize(text)) {}

    Pointer parseAll() {
        if (peek().kind == Token::Kind::End) throw Failure("the expression is empty");
        return parseTuple(0, "");
    }

private:
    /// Counts the parser's own recursion, which runs ahead of the tree's depth.
    class Nested {
    public:
        explicit Nested(std::size_t& nesting) : m_nesting(nesting) {
            if (++m_nesting > maxNesting) {
                throw Failure(fmt::format("it is nested more than {} deep", maxNesting));
            }
        }
        ~Nested() { --m_nesting; }
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;

    private:
        std::size_t& m_nesting;
    };

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
        return m_tokens[std::min(m_next + ahead, m_tokens.size() - 1)];
    }

    const Token& take() {
        const Token& token = peek();
        ++m_next;
        m_end = token.begin + token.text.size();
        return token;
    }

    /// The end of the text is the empty symbol.
    bool accept(std::string_view symbol) {
        if (peek().text != symbol) return false;
        take();
        return true;
    }

    [[nodiscard]] Failure unexpected(std::string_view wanted) const {
        const Token& token = peek();
        if (token.kind == Token::Kind::End)
            return Failure(fmt::format("expected {} at the end", wanted));
        if (token.text == "=") return Failure("write '==' to compare; nothing can be assigned");
        if (token.text == ":") return Failure("unexpected ':'; there are no slices or lambdas");
        return Failure(fmt::format("expected {} before '{}' at character {}", wanted, token.text,
                                   token.begin + 1));
    }

    void expect(std::string_view symbol) {
        if (accept(symbol)) return;
        throw unexpected(symbol.empty() ? "an operator" : fmt::format("'{}'", symbol));
    }

    /// Buffers are often named `in`, and the operator never stands where a name can.
    [[nodiscard]] bool atName() const {
        return peek().kind == Token::Kind::Name || peek().text == "in";
    }

    std::string expectName() {
        if (!atName()) throw unexpected("a name");
        return std::string(take().text);
    }

    [[nodiscard]] std::optional<Operator> peekOperator() const {
        for (int code = 0; code <= static_cast<int>(Operator::In); ++code) {
            const auto op = static_cast<Operator>(code);
            if (peek().text == spelling(op)) return op;
        }
        return std::nullopt;
    }

    /// Completes a node that runs from `begin` to the last token taken.
    [[nodiscard]] Pointer make(std::size_t begin, Node node) const {
        node.begin = begin;
        node.end = m_end;
        for (const Pointer& operand : node.operands) {
            node.depth = std::max(node.depth, operand->depth + 1);
            node.size += operand->size;
        }
        // Each clause runs inside the one before it.
        if (node.kind == Kind::Generator) node.depth += node.operands.size();
        if (node.depth > maxDepth) {
            throw Failure(fmt::format("it chains more than {} operations", maxDepth));
        }
        if (node.size > 2 * maxCharacters) throw Failure("it nests too many chained comparisons");
        return std::make_shared<const Node>(std::move(node));
    }

    [[nodiscard]] Pointer makeLiteral(std::size_t begin, Value value) const {
        return make(begin, {.value = std::move(value)});
    }

    [[nodiscard]] Pointer makeBinary(std::size_t begin, Operator op, Pointer left,
                                     Pointer right) const {
        return make(begin, {Kind::Binary, {std::move(left), std::move(right)}, op});
    }

    /// The rest of a list of items, whose first is read, and its `closing`.
    Pointer parseItems(std::size_t begin, Pointer first, std::string_view closing) {
        Node list{Kind::List, {std::move(first)}};
        while (accept(",") && peek().text != closing) list.operands.push_back(parseExpression());
        expect(closing);
        return make(begin, std::move(list));
    }

    Pointer parseTuple(std::size_t begin, std::string_view closing) {
        Pointer first = parseItemOrGenerator();
        if (peek().text == ",") return parseItems(begin, std::move(first), closing);
        expect(closing);
        return first;
    }

    Pointer parseList(std::size_t begin) {
        if (accept("]")) return make(begin, {Kind::List});
        const std::size_t itemBegin = peek().begin;
        Pointer first = parseExpression();
        if (peek().text != "for") return parseItems(begin, std::move(first), "]");
        Pointer generator = parseClauses(itemBegin, std::move(first));
        expect("]");
        return make(begin, {.kind = Kind::Call,
                            .operands = {std::move(generator)},
                            .function = &findFunction("list")});
    }

    Pointer parseItemOrGenerator() {
        const std::size_t begin = peek().begin;
        Pointer item = parseExpression();
        return peek().text == "for" ? parseClauses(begin, std::move(item)) : item;
    }

    Pointer parseClauses(std::size_t begin, Pointer item) {
        const Nested nested(m_nesting);
        Node generator{Kind::Generator, {std::move(item)}};
        while (peek().text == "for" || peek().text == "if") {
            const Token& keyword = take();
            Node clause{keyword.text == "for" ? Kind::For : Kind::If};
            if (clause.kind == Kind::For) {
                clause.name = expectName();
                expect("in");
            }
            clause.operands.push_back(parseOr());
            generator.operands.push_back(make(keyword.begin, std::move(clause)));
        }
        return make(begin, std::move(generator));
    }

    Pointer parseExpression() {
        const Nested nested(m_nesting);
        const std::size_t begin = peek().begin;
        Pointer value = parseOr();
        if (!accept("if")) return value;
        Pointer condition = parseOr();
        expect("else");
        return make(begin, {Kind::Conditional, {value, condition, parseExpression()}});
    }

    Pointer parseOr() {
        const std::size_t begin = peek().begin;
        Pointer left = parseAnd();
        while (accept("or")) left = make(begin, {Kind::Or, {left, parseAnd()}});
        return left;
    }

    Pointer parseAnd() {
        const std::size_t begin = peek().begin;
        Pointer left = parseNot();
        while (accept("and")) left = make(begin, {Kind::And, {left, parseNot()}});
        return left;
    }

    Pointer parseNot() {
        const std::size_t begin = peek().begin;
        if (!accept("not")) return parseComparisons();
        const Nested nested(m_nesting);
        return make(begin, {Kind::Not, {parseNot()}});
    }

    Pointer parseComparisons() {
        const std::size_t begin = peek().begin;
        std::size_t leftBegin = begin;
        Pointer left = parseArithmetic(1);
        Pointer chain;
        while (true) {
            const bool negated = peek(1).text == "in" && accept("not");
            const std::optional<Operator> op = peekOperator();
            if (!op || !isComparison(*op)) return chain ? chain : left;
            take();
            const std::size_t rightBegin = peek().begin;
            Pointer right = parseArithmetic(1);
            Pointer link = makeBinary(leftBegin, *op, left, right);
            if (negated) link = make(leftBegin, {Kind::Not, {link}});
            chain = chain ? make(begin, {Kind::And, {chain, link}}) : link;
            left = right;
            leftBegin = rightBegin;
        }
    }

    Pointer parseArithmetic(int loosest) {
        const std::size_t begin = peek().begin;
        Pointer left = parseSigned();
        for (auto op = peekOperator(); op && precedence(*op) >= loosest; op = peekOperator()) {
            take();
            left = makeBinary(begin, *op, left, parseArithmetic(precedence(*op) + 1));
        }
        return left;
    }

    Pointer parseSigned() {
        const std::size_t begin = peek().begin;
        const std::string_view sign = peek().text;
        if (sign != "-" && sign != "+" && sign != "~") return parsePower();
        take();
        const Nested nested(m_nesting);
        Pointer unit = makeLiteral(begin, {std::int64_t{sign == "+" ? 1 : -1}});
        // `name` tells the evaluator that this is no repetition of a list.
        return make(begin, {.kind = Kind::Binary,
                            .operands = {std::move(unit), parseSigned()},
                            .op = sign == "~" ? Operator::BitXor : Operator::Multiply,
                            .name = std::string(sign)});
    }

    Pointer parsePower() {
        const std::size_t begin = peek().begin;
        Pointer base = parseAtom();
        while (accept("[")) base = make(begin, {Kind::Index, {base, parseTuple(begin, "]")}});
        if (!accept("**")) return base;
        const Nested nested(m_nesting);
        return makeBinary(begin, Operator::Power, base, parseSigned());
    }

    Pointer parseAtom() {
        const std::size_t begin = peek().begin;
        if (peek().kind == Token::Kind::Literal) return makeLiteral(begin, take().value);
        if (accept("(")) return accept(")") ? make(begin, {Kind::List}) : parseTuple(begin, ")");
        if (accept("[")) return parseList(begin);
        if (!atName()) throw unexpected("a value");

        std::string name = expectName();
        const bool qualified = name == "math" && accept(".");
        if (qualified) name = expectName();
        if (accept("(")) return parseCall(begin, findFunction(name));
        if (!qualified) return make(begin, {.kind = Kind::Name, .name = std::move(name)});
        if (const Value* constant = findConstant(name)) return makeLiteral(begin, *constant);
        throw Failure(fmt::format("'math.{}' is not a constant", name));
    }

    Pointer parseCall(std::size_t begin, const Function& function) {
        Node call{.kind = Kind::Call, .function = &function};
        std::map<std::string, Pointer> named;
        while (peek().text != ")") {
            if (peek(1).text == "=" || !named.empty()) {
                const std::string name = expectName();
                expect("=");
                named[name] = parseExpression();
            } else {
                call.operands.push_back(parseItemOrGenerator());
            }
            if (!accept(",")) break;
        }
        expect(")");
        function.requireArguments(call.operands.size());
        for (const auto& [name, fallback] : function.options) {
            const auto given = named.extract(std::string(name));
            call.operands.push_back(given ? given.mapped() : makeLiteral(begin, {fallback}));
        }
        if (!named.empty()) {
            throw Failure(
                fmt::format("{}() has no option '{}'", function.name, named.begin()->first));
        }
        return make(begin, std::move(call));
    }

    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    std::size_t m_end = 0;
    std::size_t m_nesting = 0;
};

}  // namespace

Node::Pointer parse(std::string_view text) {
    return Parser(text).parseAll();
}

}  // namespace hone::expr
