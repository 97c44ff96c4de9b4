#include "core/authoring/guessing/launch_site.h"

#include <algorithm>

#include "core/authoring/guessing/name_hints.h"

namespace hone::guessing {
namespace {

bool opensChevrons(TokenSpan code, std::size_t at) {
    return tokenAt(code, at) == "<<" && tokenAt(code, at + 1) == "<";
}

/// The grid, the block and whatever follows them, for the kernel that is named from `name` to
/// `end`.
std::vector<Tokens> configurationAt(TokenSpan code, std::size_t name, std::size_t end) {
    if (opensChevrons(code, end)) {
        std::size_t close = end;
        while (close < code.size() && (code[close] != ">>" || tokenAt(code, close + 1) != ">"))
            ++close;
        return splitTokens(code.subspan(end + 2, close - end - 2), ",");
    }
    for (const std::size_t open : {name - 1, name - 2, name - 3}) {
        if (tokenAt(code, open - 1) != "hipLaunchKernelGGL") continue;
        const std::size_t close = closerOf(code, open);
        while (end < close && code[end] != ",") ++end;
        if (end < close) return splitTokens(code.subspan(end + 1, close - end - 1), ",");
    }
    return {};
}

/// The axes of `written`: a number, a dim3, or a variable that `before` makes one.
std::vector<Tokens> axesOf(const Tokens& written, TokenSpan before) {
    if (tokenAt(written, 0) == "dim3") return splitTokens(bracketed(written, 1), ",");
    std::vector<Tokens> axes{written};
    for (std::size_t at = 0; written.size() == 1 && at < before.size(); ++at) {
        if (before[at] != written[0]) continue;
        std::size_t open = at + 1;
        if (tokenAt(before, open) == "=") open += tokenAt(before, open + 1) == "dim3" ? 2 : 1;
        const bool isMade =
            isAmong(tokenAt(before, at - 1), "dim3 ,") || tokenAt(before, open - 1) == "dim3";
        if (isMade && isAmong(tokenAt(before, open), "( {")) {
            axes = splitTokens(bracketed(before, open), ",");
        } else if (tokenAt(before, at + 1) == "." && isAmong(tokenAt(before, at + 2), "x y z") &&
                   tokenAt(before, at + 3) == "=" && at + 4 < before.size()) {
            const auto axis = static_cast<std::size_t>(before[at + 2][0] - 'x');
            axes.resize(std::max(axes.size(), axis + 1), {"1"});
            axes[axis] = splitTokens(before.subspan(at + 4), ";").front();
        }
    }
    return axes;
}

}  // namespace

LaunchSite findLaunchSite(const Declarations& declared, const std::string& kernel) {
    for (const DeclaredFunction& function : declared.functions) {
        const TokenSpan code = function.body;
        for (std::size_t at = 0; function.isUnmarked && at < code.size(); ++at) {
            if (code[at] != kernel) continue;
            const bool isTemplate = tokenAt(code, at + 1) == "<";
            const std::vector<Tokens> configuration =
                configurationAt(code, at, isTemplate ? closerOf(code, at + 1) + 1 : at + 1);
            if (configuration.size() < 2) continue;
            const Tokens& grid = configuration[0];
            return {.before = {code.begin(), code.begin() + at},
                    .templateArguments =
                        splitTokens(isTemplate ? bracketed(code, at + 1) : TokenSpan(), ","),
                    .block = axesOf(configuration[1], code.first(at)),
                    .blockVariable = configuration[1].size() == 1 ? configuration[1][0] : "",
                    .sharedBytes = configuration.size() > 2 ? configuration[2] : Tokens(),
                    .fillsDevice = grid.size() == 3 && grid[2] == "multiProcessorCount"};
        }
    }
    return {};
}

bool hasHostCode(const Declarations& declared) {
    return std::ranges::any_of(declared.functions, [](const DeclaredFunction& function) {
        bool launches = function.name == "main";
        for (std::size_t at = 0; at < function.body.size(); ++at)
            launches |=
                opensChevrons(function.body, at) || function.body[at] == "hipLaunchKernelGGL";
        return launches && function.isUnmarked;
    });
}

}  // namespace hone::guessing
