#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/authoring/guessing/guess.h"
#include "core/base/text.h"

namespace hone::guessing {
namespace {

using Origin = Quantity::Origin;
using Role = Quantity::Role;

constexpr std::size_t lineWidth = 100;

std::string commented(const std::string& line, std::string_view comment) {
    return comment.empty() ? line + "\n" : fmt::format("{}  # {}\n", line, comment);
}

std::string commentLines(std::string_view sentences) {
    std::string lines;
    std::string line = "#";
    for (const std::string_view word : split(sentences, ' ')) {
        if (line.size() + word.size() >= lineWidth) lines += std::exchange(line, "#") + "\n";
        (line += ' ') += word;
    }
    return lines + line + "\n";
}

std::string_view commentOn(const Quantity& quantity) {
    switch (quantity.origin) {
    case Origin::Default:
        return quantity.role == Role::Tuned ? "" : "the source's default";
    case Origin::Source:
        return "must match the source's #define";
    case Origin::Undefined:
        return "a guess: the source never defines it";
    case Origin::Template:
        return "a template argument";
    default:
        return quantity.role == Role::Tuned ? "" : "a guess";
    }
}

std::string launchLines(const Guess& guess) {
    if (!guess.steps.empty()) {
        std::vector<std::string> extent;
        for (const GuessedAxis& axis : guess.axes)
            extent.push_back(tomlExpression(axis.extent.text()));
        return commented("problem_size = " + tomlList(extent),
                         "the size that results are filed under") +
               "steps = [\n  " + join(guess.steps, ",\n  ") + ",\n]\n";
    }
    const bool guarded = std::ranges::all_of(guess.axes, &GuessedAxis::guarded);
    std::string lines;
    for (const auto& [key, value] : launchKeys(guess)) {
        const bool isGuess = key == "shared_bytes" || (key == "problem_size" && !guarded);
        lines += commented(fmt::format("{} = {}", key, value), isGuess ? "a guess"
                                                               : key == "grid_divisors"
                                                                   ? "what one block covers"
                                                                   : "");
    }
    return lines;
}

std::string dataLines(const Guess& guess, bool symbols) {
    std::string lines;
    for (const GuessedData& each : guess.data) {
        if (each.isSymbol != symbols) continue;
        lines += commented(fmt::format("  {},", tomlTable(each.keys)), each.comment);
    }
    return lines.empty() ? ""
                         : fmt::format("{} = [\n{}]\n", symbols ? "symbols" : "arguments", lines);
}

std::string definesLine(const Guess& guess) {
    TomlMembers defines;
    std::vector<std::string> names;
    for (const Quantity& quantity : guess.quantities) {
        if (quantity.role != Role::Tuned &&
            (quantity.origin == Origin::Default || quantity.origin == Origin::Undefined ||
             quantity.origin == Origin::Template)) {
            defines.emplace_back(quantity.name, names.emplace_back(tomlString(quantity.name)));
        }
    }
    for (const std::string& type : guess.openTypes)
        defines.emplace_back(type, tomlString("'float'"));
    if (defines.empty()) return {};
    return "defines = " + (guess.openTypes.empty() ? tomlList(names) : tomlTable(defines)) + "\n";
}

std::string kernelLines(const Guess& guess, const std::string& name) {
    std::string lines;
    if (guess.entry != name && guess.steps.empty())
        lines += "entry = " + tomlString(guess.entry) + "\n";
    lines += definesLine(guess) + launchLines(guess);
    if (!guess.constraints.empty()) {
        lines += "constraints = [\n";
        for (const std::string& each : guess.constraints) lines += "  " + tomlString(each) + ",\n";
        lines += "]\n";
    }
    TomlMembers defaults;
    for (const Quantity& quantity : guess.quantities) {
        if (quantity.role != Role::Tuned) continue;
        defaults.emplace_back(quantity.name, std::to_string(quantity.value));
    }
    lines += "# Other configurations must give the same outputs as this one.\n";
    lines += "default = " + tomlTable(defaults) + "\n";
    if (std::ranges::any_of(guess.quantities, &Quantity::changesProblem)) {
        lines += commented("comparable = true", "one winner over all sizes of block");
    }
    if (guess.isNamed(guess.bytes))
        lines += commented("bytes = " + tomlExpression(guess.bytes.text()),
                           "a guess: each buffer moves once");
    lines += "search = { time = \"30s\" }\n";
    return lines + dataLines(guess, false) + dataLines(guess, true);
}

bool hasWord(std::string_view text, const std::string& word) {
    const auto inWord = [&](std::size_t at) {
        return at < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const bool isOwnName = text.substr(0, at).ends_with("name = \"");
        if (!inWord(at - 1) && !inWord(at + word.size()) && !isOwnName) return true;
    }
    return false;
}

}  // namespace

TomlMembers launchKeys(const Guess& guess) {
    std::vector<std::string> block;
    std::vector<std::string> extent;
    std::vector<std::string> covered;
    for (const GuessedAxis& axis : guess.axes) {
        block.push_back(tomlExpression(axis.block.text()));
        extent.push_back(tomlExpression(axis.extent.text()));
        covered.push_back(tomlExpression((Polynomial(axis.covered) - axis.overlap).text()));
    }
    TomlMembers keys{{"block", tomlList(block)}};
    if (!guess.grid.empty()) {
        keys.emplace_back("grid", tomlList({tomlString(guess.grid)}));
    } else {
        keys.emplace_back("problem_size", tomlList(extent));
        if (covered != block) keys.emplace_back("grid_divisors", tomlList(covered));
    }
    if (!guess.sharedBytes.empty())
        keys.emplace_back("shared_bytes", tomlExpression(guess.sharedBytes));
    return keys;
}

std::string writeProject(const Guess& guess, const std::string& name, const std::string& source,
                         const std::vector<std::string>& includeFolders) {
    const std::string kernel = kernelLines(guess, name);
    std::string constants;
    std::string parameters;
    for (const Quantity& quantity : guess.quantities) {
        if (quantity.role != Role::Tuned) {
            if (!hasWord(kernel, quantity.name)) continue;
            constants += commented(fmt::format("{} = {}", quantity.name, quantity.value),
                                   commentOn(quantity));
            continue;
        }
        std::vector<std::string> items;
        for (const std::int64_t value : quantity.values) items.push_back(std::to_string(value));
        std::string values = tomlList(items);
        if (quantity.changesProblem) {
            values = tomlTable({{"values", values}, {"changes_problem", "true"}});
        }
        parameters += commented(quantity.name + " = " + values, commentOn(quantity));
    }

    std::string text = commentLines(
        "Proposed from the kernel's source. Sizes, contents and the parameters' values are "
        "guesses.");
    for (const std::string& note : guess.notes) text += commentLines(note);
    text += "format = 1\n";
    if (!constants.empty()) text += "\n[constants]\n" + constants;
    const std::string table = "kernel." + tomlKey(name);
    text += fmt::format("\n[{}]\nsource = {}\n", table, tomlString(source));
    std::vector<std::string> folders;
    std::ranges::transform(includeFolders, std::back_inserter(folders), tomlString);
    if (!folders.empty()) text += "include = " + tomlList(folders) + "\n";
    text += kernel;
    if (!parameters.empty()) text += fmt::format("\n[{}.parameters]\n{}", table, parameters);
    return text;
}

}  // namespace hone::guessing
