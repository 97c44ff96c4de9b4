#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/authoring/guessing/guess.h"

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

std::string axisList(const Guess& guess, Term GuessedAxis::*part) {
    std::vector<std::string> items;
    for (const GuessedAxis& axis : guess.axes) items.push_back(tomlExpression((axis.*part).text()));
    return tomlList(items);
}

std::string launchLines(const Guess& guess) {
    std::string lines = "block = " + axisList(guess, &GuessedAxis::block) + "\n";
    if (!guess.grid.empty()) {
        lines += "grid = " + tomlList({tomlString(guess.grid)}) + "\n";
    } else {
        const bool guarded = std::ranges::all_of(guess.axes, &GuessedAxis::guarded);
        lines += commented("problem_size = " + axisList(guess, &GuessedAxis::extent),
                           guarded ? "" : "a guess");
        const std::string covered = axisList(guess, &GuessedAxis::covered);
        if (covered != axisList(guess, &GuessedAxis::block)) {
            lines += commented("grid_divisors = " + covered, "what one block covers");
        }
    }
    if (!guess.sharedBytes.empty()) {
        lines += commented("shared_bytes = " + tomlExpression(guess.sharedBytes), "a guess");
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
            (quantity.origin == Origin::Default || quantity.origin == Origin::Undefined)) {
            defines.emplace_back(quantity.name, names.emplace_back(tomlString(quantity.name)));
        }
    }
    for (const std::string& type : guess.openTypes)
        defines.emplace_back(type, tomlString("'float'"));
    if (defines.empty()) return {};
    return "defines = " + (guess.openTypes.empty() ? tomlList(names) : tomlTable(defines)) + "\n";
}

std::string kernelLines(const Guess& guess) {
    std::string lines;
    if (guess.entry != guess.kernel.name) lines += "entry = " + tomlString(guess.entry) + "\n";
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

std::string writeProject(const Guess& guess, const std::string& sourcePath) {
    const std::string kernel = kernelLines(guess);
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
    const std::string table = "kernel." + tomlKey(guess.kernel.name);
    text += fmt::format("\n[{}]\nsource = {}\n{}", table, tomlString(sourcePath), kernel);
    if (!parameters.empty()) text += fmt::format("\n[{}.parameters]\n{}", table, parameters);
    return text;
}

}  // namespace hone::guessing
