#include "core/schedule/build_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/measure/helpers.h"
#include "core/project/load.h"

namespace hone {
namespace {

bool isUnrollFactor(const std::string& name) {
    return name.find("loop_unroll_factor") != std::string::npos;
}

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

Hash keyOf(const Build& build, const Hash& code, const DeviceInfo& device) {
    const std::string geometry = device.api == Api::OpenCl
                                     ? fmt::format("{} {}", fmt::join(build.entries[0].block, " "),
                                                   build.entries[0].smallGrid)
                                     : "";
    return hashBytes(fmt::format("{}\n{}\n{}\n{}\n{}\n{}", code.hex(), device.compiler,
                                 device.target, build.entries[0].name, geometry,
                                 fmt::join(build.options, "\n")));
}

}  // namespace

BuildPlanner::BuildPlanner(const Kernel& kernel, const Program& program, const DeviceInfo& device)
    : m_kernel(kernel),
      m_program(program),
      m_device(device),
      m_text(program.source, &program.source->text),
      m_outline(*m_text),
      m_salt(std::chrono::system_clock::now().time_since_epoch().count()) {
    const std::string qualified = program.entry.substr(0, program.entry.find('<'));
    const std::string name(trimmed(qualified.substr(qualified.rfind(':') + 1)));
    if (std::ranges::count(kernel.parameters, name, &Parameter::name) == 0) {
        m_outline.requireName(name, "kernel", program.location);
    }
}

std::vector<Define> BuildPlanner::definesOf(const Launch& launch) const {
    std::vector<Define> defines;
    const auto add = [&](const std::string& name, const Value& value) {
        if (std::ranges::count(defines, name, &Define::name) > 0) return;
        const auto* flag = std::get_if<bool>(&value.data);
        defines.push_back({name, flag != nullptr ? (*flag ? "1" : "0") : value.text(),
                           isUnrollFactor(name) && m_program.source->language == Language::Cuda});
    };
    for (const auto& [name, expression] : m_program.defines)
        add(name, expression.evaluate(launch.scope));
    for (const Parameter& parameter : m_kernel.parameters)
        add(parameter.name, launch.scope.at(parameter.name));
    for (const char* name : {"block_size_x", "block_size_y", "block_size_z", "grid_size_x",
                             "grid_size_y", "grid_size_z"}) {
        add(name, launch.scope.at(name));
    }
    add("kernel_tuner", Value{true});
    return defines;
}

Build BuildPlanner::build(const Launch& launch) const {
    constexpr std::uint64_t smallGridLimit = 65535;
    Build build{.source = m_text,
                .defines = definesOf(launch),
                .entries = {{"", launch.block, true}},
                .language = m_program.source->language,
                .timeout = m_kernel.compileTimeout,
                .alone = m_device.api != Api::Cuda || !m_outline.movableIncludes()};
    build.entries[0].name = withValues(m_program.entry, build.defines);
    for (std::size_t axis = 0; axis < launch.block.size(); ++axis) {
        build.entries[0].smallGrid &= launch.block[axis] * launch.grid[axis] < smallGridLimit;
    }
    for (const std::string& written : m_program.options) {
        std::string option(trimmed(expandOption(written, launch.scope, m_program.location)));
        if (!option.empty()) build.options.push_back(std::move(option));
    }
    for (const Define& define : build.defines) {
        if (isUnrollFactor(define.name) && define.value == "0") {
            build.source = std::make_shared<const std::string>(
                withoutUnrollPragmas(*build.source, define.name));
        }
    }
    Hash code = m_outline.codeIdentity(build.defines,
                                       build.entries[0].name + " " + join(build.options, " "));
    // An edit to such a header would go unseen, so nothing is shared with any other run.
    if (m_outline.computesInclude() || readsHeaders(build.options)) code.low ^= m_salt;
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
