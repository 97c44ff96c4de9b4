#include "core/project/random_fills.h"

#include <fmt/core.h>

#include "core/project/arguments.h"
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

std::optional<Fill> parseDistribution(std::string_view text, const Argument& argument,
                                      const Node& node) {
    static const std::map<std::string, Fill::Kind> distributions{
        {"uniform", Fill::Kind::Uniform},
        {"normal", Fill::Kind::Normal},
        {"integers", Fill::Kind::Integers}};
    const std::optional<Call> call = splitCall(text);
    if (!call) return std::nullopt;
    const auto& [name, operands] = *call;
    if (name == "random" && operands.empty()) return plainRandom(argument, node.location);
    if (name == "c_random" && operands.size() == 1)
        return randomFill(argument, Fill::Kind::CRandom, operands.front(), "0", node.location);
    const auto found = distributions.find(name);
    if (found == distributions.end()) return std::nullopt;
    if (operands.size() != 2) {
        node.fail(fmt::format("'{0}' takes two numbers, as in {0}(0, 10)", name));
    }
    return randomFill(argument, found->second, std::string(trimmed(operands[0])),
                      std::string(trimmed(operands[1])), node.location);
}

}  // namespace

std::optional<Fill> parseRandom(std::string_view text, const Argument& argument, const Node& node) {
    const std::optional<Call> call = splitCall(text);
    const bool sorted = call && call->name == "sorted" && call->operands.size() == 1;
    std::optional<Fill> fill =
        parseDistribution(sorted ? call->operands.front() : text, argument, node);
    if (fill) fill->sorted = sorted;
    return fill;
}

}  // namespace hone
