#include "core/compile/batch.h"

#include <fmt/core.h>

namespace hone {
namespace {

/// Names with C linkage would collide across namespaces.
std::string withCppLinkage(std::string source) {
    constexpr std::string_view linkage = "extern \"C\"";
    for (std::size_t at = 0; (at = source.find(linkage, at)) != std::string::npos;) {
        at += linkage.size();
        source.insert(at - 1, "++");
    }
    return source;
}

}  // namespace

bool canShareProgram(const Build& first, const Build& second) {
    const auto willing = [](const Build& build) { return !build.alone && !build.retried; };
    return willing(first) && willing(second) && first.origin == second.origin &&
           first.options == second.options && first.language == second.language &&
           first.toolchain == second.toolchain;
}

std::string batchNamespace(std::size_t position) {
    return fmt::format("hone_batch_{}", position);
}

std::string batchProgram(std::span<const Build> builds) {
    // The builds' sources differ at most in their #pragma unroll lines.
    const Outline outline(*builds.front().source);
    std::string program = outline.movableIncludes().value_or("");
    for (std::size_t position = 0; position < builds.size(); ++position) {
        const Build& build = builds[position];
        std::set<std::string> macros = outline.macros();
        for (const Define& define : build.defines) macros.insert(define.name);
        program += fmt::format("namespace {} {{\n{}{}\n\n}}\n", batchNamespace(position),
                               build.prelude(), withCppLinkage(*build.source));
        for (const auto& macro : macros) program += fmt::format("#undef {}\n", macro);
    }
    return program;
}

}  // namespace hone
