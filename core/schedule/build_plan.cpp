#include "core/schedule/build_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/measure/helpers.h"
#include "core/project/load.h"
#include "core/schedule/defines.h"
#include "core/schedule/generator.h"

namespace hone {
namespace {

/// Blanks each "#pragma unroll NAME", so that line numbers hold.
std::string withoutUnrollPragmas(std::string_view source, const std::string& name) {
    std::string kept;
    for (const std::string_view line : split(source, '\n')) {
        const std::vector<Tokens> lines =
            line.find(name) != std::string_view::npos ? tokenizeLines(line) : std::vector<Tokens>();
        const bool matches = !lines.empty() && directiveOf(lines[0]) == "pragma" &&
                             std::ranges::count(lines[0], "unroll") > 0 &&
                             std::ranges::count(lines[0], name) > 0;
        (kept += matches ? "" : line) += '\n';
    }
    return kept;
}

/// The compiler reads the entry's name after the source, where a batch has no defines left.
std::string withValues(const std::string& entry, std::span<const Define> defines) {
    std::string text;
    for (const Tokens& line : tokenizeLines(entry)) {
        for (const std::string& token : line) {
            const auto define = std::ranges::find(defines, token, &Define::name);
            const std::string& word = define != defines.end() ? define->value : token;
            if (!text.empty() && std::isalnum(static_cast<unsigned char>(text.back())) != 0 &&
                isNameToken(word))
                text += ' ';
            text += word;
        }
    }
    return text;
}

/// Whether the options let the compiler read headers that Hone has not.
bool readsHeaders(const std::vector<std::string>& options) {
    return std::ranges::any_of(options, [](const std::string& option) {
        const std::string words = " " + option;
        const bool isToolkit = option.starts_with("-I") &&
                               std::filesystem::exists(option.substr(2) + "/cuda_runtime.h");
        return !isToolkit &&
               std::ranges::any_of(
                   std::array{" -I", "-include", " -isystem", " -iquote"},
                   [&](const char* flag) { return words.find(flag) != std::string::npos; });
    });
}

/// Whether a host compiler may link a library of the user's, or follow Fortran's own `include`.
bool readsHostFiles(const Build& build) {
    for (const std::string& option : build.options) {
        for (const std::string_view word : split(option, ' ')) {
            if (word.find('/') != std::string_view::npos || word.starts_with("-L")) return true;
        }
    }
    if (build.language != Language::Fortran) return false;
    return std::ranges::any_of(split(*build.source, '\n'), [](std::string_view line) {
        return lowerCase(trimmed(line)).starts_with("include") &&
               line.find_first_of("'\"") != std::string_view::npos;
    });
}

Hash keyOf(const Build& build, const Hash& code, const DeviceInfo& device) {
    std::string identity =
        fmt::format("{} {} {}\n{}\n", code.hex(), nameOf(build.language),
                    static_cast<int>(build.toolchain), fmt::join(build.options, "\n"));
    identity += isHost(build.language) ? device.hostCompiler
                                       : fmt::format("{}\n{}\n{}", device.compiler,
                                                     device.offlineCompiler, device.target);
    for (const Entry& entry : build.entries) {
        identity += "\n" + entry.name;
        if (device.api == Api::OpenCl)
            identity += fmt::format(" {} {}", fmt::join(entry.block, " "), entry.smallGrid);
        for (const SignatureEntry& argument : entry.arguments)
            identity += fmt::format(" {} {}", argument.type, argument.pointer);
    }
    return hashBytes(identity);
}

/// Those that are not empty once their expressions are filled in.
std::vector<std::string> expandAll(std::span<const std::string> words, const Scope& scope,
                                   const Location& location) {
    std::vector<std::string> expanded;
    for (const std::string& written : words) {
        std::string word(trimmed(expandOption(written, scope, location)));
        if (!word.empty()) expanded.push_back(std::move(word));
    }
    return expanded;
}

}  // namespace

BuildPlanner::BuildPlanner(const Kernel& kernel, const Program& program, const DeviceInfo& device,
                           const Control* control)
    : m_kernel(kernel),
      m_program(program),
      m_device(device),
      m_control(control),
      m_code{Bytes(program.source, &program.source->text)},
      m_salt(std::chrono::system_clock::now().time_since_epoch().count()) {
    if (!program.generator.empty()) return;
    requireEntries(program.steps);
    for (const Argument& argument : kernel.arguments) {
        if (&program == &kernel.program && !symbolOf(argument).empty())
            m_code.outline.requireName(symbolOf(argument), "symbol", argument.location);
    }
}

void BuildPlanner::requireEntries(std::span<const Step> steps) const {
    for (const Step& step : steps) {
        requireEntries(step.steps);
        const std::string qualified = step.entry.substr(0, step.entry.find('<'));
        const std::string name(trimmed(qualified.substr(qualified.rfind(':') + 1)));
        if (step.kind == Step::Kind::Launch &&
            std::ranges::count(m_kernel.parameters, name, &Parameter::name) == 0)
            m_code.outline.requireName(name, "kernel", step.location);
    }
}

const BuildPlanner::Code& BuildPlanner::codeOf(const Launch& launch) const {
    if (m_program.generator.empty() || m_control == nullptr) return m_code;
    const std::vector<std::string> words =
        expandAll(m_program.generator, launch.scope, m_program.location);
    if (words.empty()) throw InputError(m_program.location, "the generator's command is empty");
    return m_generated.get(hashBytes(join(words, "\n")), [&] {
        return Code{std::make_shared<const std::string>(
            generateSource(m_kernel, m_program, words, *m_control))};
    });
}

std::vector<Define> BuildPlanner::definesOf(const Launch& launch) const {
    std::vector<Define> defines;
    const auto add = [&](const std::string& name, const Value& value) {
        addDefine(defines, name, value, m_program.source->language);
    };
    for (const auto& [name, expression] : m_program.defines)
        add(name, expression.evaluate(launch.scope));
    for (const Parameter& parameter : m_kernel.parameters) {
        if (m_program.seesParameters) add(parameter.name, launch.scope.at(parameter.name));
    }
    for (const char* name : {"block_size_x", "block_size_y", "block_size_z", "grid_size_x",
                             "grid_size_y", "grid_size_z"}) {
        if (!launch.onHost) add(name, launch.scope.at(name));
    }
    add("kernel_tuner", Value{true});
    return defines;
}

Build BuildPlanner::build(const Launch& launch) const {
    const auto& [text, outline] = codeOf(launch);
    const bool canBatch = !launch.onHost && m_device.api != Api::OpenCl &&
                          m_program.toolchain == Toolchain::Default && m_program.generator.empty();
    Build build{.source = text,
                .origin = outline.sourceHash(),
                .defines = definesOf(launch),
                .entries = launch.entries,
                .language = m_program.source->language,
                .toolchain = m_program.toolchain,
                .options = expandAll(m_program.options, launch.scope, m_program.location),
                .timeout = m_kernel.compileTimeout,
                .alone = !canBatch || !outline.movableIncludes()};
    std::string context = join(build.options, " ");
    for (Entry& entry : build.entries) {
        entry.name = withValues(entry.name, build.defines);
        context += " " + entry.name;
    }
    for (const Define& define : build.defines) {
        if (isUnrollFactor(define.name) && define.value == "0") {
            build.source = std::make_shared<const std::string>(
                withoutUnrollPragmas(*build.source, define.name));
        }
    }
    Hash code = outline.codeIdentity(build.defines, context);
    // An edit to such a file would go unseen, so nothing is shared with any other run.
    if (outline.computesInclude() || readsHeaders(build.options) ||
        (launch.onHost && readsHostFiles(build)))
        code.low ^= m_salt;
    build.key = keyOf(build, code, m_device);
    return build;
}

Build helperBuild(const DeviceInfo& device) {
    const bool onHost = device.api == Api::Host;
    const SignatureEntry bytes{"int8", true};
    const SignatureEntry number{"uint32"};
    Build build{
        .source = std::make_shared<const std::string>(helperSource()),
        .defines = {{"scan_block", std::to_string(scanBlock)},
                    {"scan_per_thread", std::to_string(scanPerThread)},
                    {"on_host", onHost ? "1" : "0"}},
        .entries =
            {{std::string(scanEntry),
              {scanBlock, 1, 1},
              false,
              {bytes, bytes, bytes, {"uint64"}, number, number, number, {"uint32", true}, number}}},
        .language = onHost ? Language::C : Language::Portable,
        .timeout = Seconds(300),
        .alone = true};
    build.key = keyOf(build, hashBytes(build.prelude() + *build.source), device);
    return build;
}

}  // namespace hone
