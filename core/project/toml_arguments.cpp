#include <fmt/core.h>

#include "core/project/arguments.h"
#include "core/project/formats.h"
#include "core/project/names.h"
#include "core/project/source_lines.h"

namespace hone {
namespace {

struct Call {
    std::string name;
    std::vector<std::string> operands;
};

/// Splits text that is one name, or one call, as a whole.
std::optional<Call> splitCall(std::string_view text) {
    text = trimmed(text);
    Call call{std::string(leadingWord(text))};
    text = trimmed(text.substr(call.name.size()));
    if (text.empty()) return call;
    if (!text.starts_with('(') || !text.ends_with(')')) return std::nullopt;
    text = trimmed(text.substr(1, text.size() - 2));
    if (!text.empty()) call.operands.emplace_back();
    int depth = 0;
    for (const char letter : text) {
        if (letter == '(' || letter == '[') ++depth;
        if ((letter == ')' || letter == ']') && --depth < 0) return std::nullopt;
        if (letter == ',' && depth == 0) {
            call.operands.emplace_back();
        } else {
            call.operands.back() += letter;
        }
    }
    return call;
}

Fill plainRandom(const Argument& argument, const Location& location) {
    const ScalarType type = argument.type.scalar;
    if (isFloat(type)) return randomFill(argument, Fill::Kind::Uniform, "0", "1", location);
    // Fits every integer type, and 20 million of them sum to less than 2^31.
    const char* limit = type == ScalarType::Bool ? "2" : "100";
    return randomFill(argument, Fill::Kind::Integers, "0", limit, location);
}

std::optional<Fill> parseRandom(std::string_view text, const Argument& argument, const Node& node) {
    static const std::map<std::string, Fill::Kind> distributions{
        {"uniform", Fill::Kind::Uniform},
        {"normal", Fill::Kind::Normal},
        {"integers", Fill::Kind::Integers}};
    const std::optional<Call> call = splitCall(text);
    if (!call) return std::nullopt;
    const auto& [name, operands] = *call;
    if (name == "random" && operands.empty()) return plainRandom(argument, node.location);
    if (name == "sorted" && operands.size() == 1) {
        std::optional<Fill> fill = parseRandom(operands.front(), argument, node);
        if (fill) fill->sorted = true;
        return fill;
    }
    const auto found = distributions.find(name);
    if (found == distributions.end()) return std::nullopt;
    if (operands.size() != 2) {
        node.fail(fmt::format("'{0}' takes two numbers, as in {0}(0, 10)", name));
    }
    return randomFill(argument, found->second, std::string(trimmed(operands[0])),
                      std::string(trimmed(operands[1])), node.location);
}

Tolerance readTolerance(const Node& table) {
    table.allowKeys("'tolerance'", {"relative", "absolute"});
    Tolerance tolerance;
    if (const Node* part = table.find("relative")) tolerance.relative = part->nonNegative();
    if (const Node* part = table.find("absolute")) tolerance.absolute = part->nonNegative();
    return tolerance;
}

class ArgumentReader {
public:
    ArgumentReader(Kernel& kernel, const ProjectFiles& files) : m_kernel(kernel), m_files(files) {}

    Argument readArgument(const Node& table, const Tolerance& tolerance) {
        table.allowKeys("an argument",
                        {"name", "type", "size", "value", "local", "fill", "seed", "access",
                         "symbol", "expect", "where", "check", "tolerance"});
        Argument argument = readCommon(table);
        const Node* local = table.find("local");
        if (const Node* value = table.find("value")) {
            table.allowKeys("a scalar (an argument with a value)", {"name", "type", "value"});
            argument.kind = Argument::Kind::Scalar;
            argument.value = value->expression();
            if (value->kind == Node::Kind::List && value->items().size() != argument.type.lanes) {
                value->fail(fmt::format("a {} takes one value or a list of {}",
                                        argument.type.name(), argument.type.lanes));
            }
        } else if (local != nullptr && local->flag()) {
            table.allowKeys("local memory", {"name", "type", "size", "local"});
            argument.kind = Argument::Kind::Local;
        } else {
            argument.tolerance = tolerance;
            readBuffer(argument, table);
        }
        return argument;
    }

    Argument readSymbol(const Node& table) {
        table.allowKeys("a symbol", {"name", "type", "size", "fill", "seed"});
        Argument symbol = readCommon(table);
        symbol.kind = Argument::Kind::Symbol;
        readFill(symbol, table);
        return symbol;
    }

private:
    static Argument readCommon(const Node& table) {
        const Node& name = table.at("name");
        const Node& type = table.at("type");
        for (const std::string_view part : split(name.text(), ':')) {  // a symbol has a C++ name
            if (name.text().empty() || (!part.empty() && !isIdentifier(part))) {
                name.fail(fmt::format("'{}' is not a name: use letters, digits and underscores",
                                      name.text()));
            }
        }
        Argument argument{.name = name.text(),
                          .type = parseDataType(type.text(), type.location),
                          .location = table.location};
        if (const Node* size = table.find("size")) {
            if (size->kind == Node::Kind::List) size->fail("write a size as a product, not a list");
            argument.size = size->expression();
        }
        return argument;
    }

    /// A formula or a file.
    Fill readContent(Argument& argument, const Node& node) {
        if (node.kind == Node::Kind::Table) {
            node.allowKeys("'" + node.key + "'", {"file"});
            return fileFill(m_kernel, argument, node.at("file"), m_files);
        }
        if (node.isText() && lowerCase(node.text()).ends_with(".npy")) {
            return fileFill(m_kernel, argument, node, m_files);
        }
        return formulaFill(node);
    }

    void readFill(Argument& argument, const Node& table) {
        const Node* fill = table.find("fill");
        std::optional<Fill> random;
        if (fill != nullptr && fill->isText()) random = parseRandom(fill->text(), argument, *fill);
        if (const Node* seed = table.find("seed")) {
            if (!random) seed->fail("'seed' needs a random fill");
            random->seed = seed->wholeNumber(0);
        }
        if (fill != nullptr) argument.fill = random ? *random : readContent(argument, *fill);
    }

    void readBuffer(Argument& argument, const Node& table) {
        readFill(argument, table);
        const Node* expect = table.find("expect");
        if (expect != nullptr) argument.expect = readContent(argument, *expect);
        if (const Node* where = table.find("where")) argument.where = where->expression();
        if (const Node* check = table.find("check")) argument.check = check->expression();
        if (const Node* symbol = table.find("symbol")) argument.symbol = symbol->text();
        if (const Node* given = table.find("tolerance")) argument.tolerance = readTolerance(*given);

        if (const Node* access = table.find("access")) {
            argument.access = static_cast<Access>(access->choice({"read", "write", "read_write"}));
        } else if (argument.fill.kind == Fill::Kind::None) {
            argument.access = Access::Write;
        } else if (expect != nullptr || !argument.check.empty()) {
            argument.access = Access::ReadWrite;
        }
    }

    Kernel& m_kernel;
    const ProjectFiles& m_files;
};

}  // namespace

void readTomlArguments(Kernel& kernel, const Node& table, const ProjectFiles& files) {
    const Node* given = table.find("tolerance");
    const Tolerance tolerance = given != nullptr ? readTolerance(*given) : Tolerance();
    ArgumentReader reader(kernel, files);
    for (const Node& item : table.itemsOf("arguments")) {
        kernel.arguments.push_back(reader.readArgument(item, tolerance));
    }
    for (const Node& item : table.itemsOf("symbols")) {
        kernel.arguments.push_back(reader.readSymbol(item));
    }
}

}  // namespace hone
