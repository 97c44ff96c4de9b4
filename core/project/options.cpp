#include "core/project/options.h"

#include <fmt/core.h>

namespace hone {
namespace {

std::string substitute(std::string_view option, const Location& location,
                       const std::function<std::string(const Expression&)>& valueOf) {
    std::string result;
    for (std::string_view rest = option; !rest.empty();) {
        if (!rest.starts_with('{') || rest.starts_with("{{")) {
            result += rest.front();
            rest.remove_prefix(rest.starts_with("{{") || rest.starts_with("}}") ? 2 : 1);
            continue;
        }
        const std::size_t close = rest.find('}');
        if (close == std::string_view::npos) {
            throw InputError(location, fmt::format("the option '{}' has a '{{' without a '}}'; "
                                                   "write '{{{{' for a brace",
                                                   option));
        }
        result += valueOf(Expression(std::string(rest.substr(1, close - 1)), location));
        rest.remove_prefix(close + 1);
    }
    return result;
}

/// The folder in "-Ifolder" and its other spellings; empty where the next option is the folder.
std::optional<std::string_view> includeOperand(std::string_view option) {
    for (const std::string_view flag : {"-I", "--include-path=", "--include-path"}) {
        if (!option.starts_with(flag)) continue;
        const std::string_view folder = trimmed(option.substr(flag.size()));
        const bool quoted = folder.size() > 1 && folder.starts_with('"') && folder.ends_with('"');
        return quoted ? folder.substr(1, folder.size() - 2) : folder;
    }
    return std::nullopt;
}

/// Cuts "-O3 -I my folder -DX" before and after each include option. The rest stays together,
/// since one option may hold blanks.
std::vector<std::string_view> cutAtIncludes(std::string_view text) {
    std::vector<std::string_view> pieces;
    text = trimmed(text);
    for (std::size_t at = 0; (at = text.find(" -", at)) != std::string_view::npos; ++at) {
        if (!includeOperand(text) && !includeOperand(text.substr(at + 1))) continue;
        pieces.push_back(trimmed(text.substr(0, at)));
        text.remove_prefix(at + 1);
        at = 0;
    }
    pieces.push_back(text);
    return pieces;
}

}  // namespace

CompilerOptions readCompilerOptions(std::span<const Node> items, const ProjectFiles& files) {
    CompilerOptions result;
    std::vector<std::pair<std::string_view, const Node*>> pieces;
    for (const Node& item : items) {
        for (const std::string_view piece : cutAtIncludes(item.text()))
            pieces.emplace_back(piece, &item);
    }
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
        const auto [option, item] = *piece;
        const auto operand = includeOperand(option);
        if (!operand) {
            result.options.emplace_back(option);
            continue;
        }
        if (operand->empty() && piece + 1 == pieces.end()) item->fail("'-I' needs a folder");
        const std::string folder(operand->empty() ? (++piece)->first : *operand);
        if (folder.find('{') != std::string::npos) {
            item->fail("an include folder cannot depend on an expression");
        }
        // The CUDA toolkit's headers are the compiler's business, and far too many to put in place.
        if (files.exists(std::filesystem::path(folder) / "cuda_runtime.h")) {
            result.options.push_back("-I" + absolute(files.locate(folder)).string());
        } else {
            result.includeFolders.emplace_back(folder);
        }
    }
    return result;
}

std::string withLibrariesLocated(const std::string& option, const ProjectFiles& files) {
    if (option.find_first_of("\"'{") != std::string::npos) return option;
    std::vector<std::string> words;
    for (const std::string_view word : split(option, ' ')) {
        const bool isFolder = word.starts_with("-L") && word.size() > 2;
        const std::string path =
            escapeOption(absolute("." / files.locate(word.substr(isFolder ? 2 : 0))).string());
        words.push_back(isFolder ? fmt::format(R"("-L{0}" -Xlinker -rpath -Xlinker "{0}")", path)
                        : !word.starts_with('-') && files.exists(word) ? '"' + path + '"'
                                                                       : std::string(word));
    }
    return join(words, " ");
}

void requireOptionNames(const Node& option, std::span<const std::string> known) {
    substitute(option.text(), option.location, [&](const Expression& expression) {
        expression.requireNames(known);
        return std::string();
    });
}

std::string escapeOption(std::string_view text) {
    std::string escaped;
    for (const char letter : text) escaped.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    return escaped;
}

std::string expandOption(const std::string& option, const Scope& scope, const Location& location) {
    return substitute(option, location, [&](const Expression& expression) {
        return expression.evaluate(scope).text();
    });
}

}  // namespace hone
