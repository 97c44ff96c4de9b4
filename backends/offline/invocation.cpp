#include "backends/offline/invocation.h"

#include <fmt/core.h>

#include "core/base/command.h"
#include "core/base/files.h"

namespace hone {
namespace {

/// An option about a macro: "-D" or "-U", and what follows it.
struct MacroOption {
    bool defines = false;
    /// Empty where it is the next option.
    std::string_view macro;

    [[nodiscard]] std::string directive() const {
        if (!defines) return fmt::format("#undef {}\n", macro);
        const std::size_t equals = macro.find('=');
        return fmt::format("#define {} {}\n", macro.substr(0, equals),
                           equals == std::string_view::npos ? "1" : macro.substr(equals + 1));
    }
};

std::optional<MacroOption> macroOptionOf(std::string_view option) {
    for (const std::string_view start : {"-D", "--define-macro", "-U", "--undefine-macro"}) {
        if (!option.starts_with(start)) continue;
        option.remove_prefix(start.size());
        if (option.starts_with('=')) option.remove_prefix(1);
        return MacroOption{start == "-D" || start == "--define-macro", option};
    }
    return {};
}

void checkOption(const std::string& option) {
    if (const std::size_t at = option.find_first_of("$`\"'\\;&|<>()*?#\n");
        at != std::string::npos) {
        throw InputError(
            fmt::format("the option '{}' has a '{}', which this compiler would give "
                        "to a shell",
                        option, option[at]));
    }
    if (hasOption({&option, 1}, {"-ccbin", "--compiler-bindir", "-optf", "--options-file", "@",
                                 "-B", "--rocm-path", "--hip-path", "--gcc-toolchain"})) {
        throw InputError(fmt::format(
            "the option '{}' can choose a compiler, which only the environment may do", option));
    }
}

}  // namespace

Invocation::Invocation(std::filesystem::path program) : m_program(std::move(program)) {}

void Invocation::write(const std::string& name, std::string_view content) const {
    create_directories((m_folder.path() / name).parent_path());
    writeFile(m_folder.path() / name, content, Durability::Unsynced);
}

std::string Invocation::read(const std::string& name) const {
    return exists(m_folder.path() / name) ? readFile(m_folder.path() / name) : "";
}

void Invocation::run(std::vector<std::string> options, std::initializer_list<const char*> more,
                     Compiled& compiled, const std::vector<std::string>& launcher) const {
    options.insert(options.begin(), m_program);
    options.insert(options.begin(), launcher.begin(), launcher.end());
    options.insert(options.end(), more.begin(), more.end());
    const CommandOutput output = runProgram({std::move(options), m_folder.path()});
    compiled.accepted = output.failure.empty();
    compiled.log += output.err + output.out;
    if (!compiled.accepted && !output.failure.starts_with("exit status"))
        throw Error(fmt::format("{} crashed: {}", m_program.filename().string(), output.failure));
}

std::string markerName(std::size_t position) {
    return fmt::format("__hone_entry_{}", position);
}

std::string offlineSource(const TranslationUnit& unit, std::vector<std::string>& options) {
    std::string text;
    std::vector<std::string> kept;
    for (auto option = options.begin(); option != options.end(); ++option) {
        if (std::optional<MacroOption> found = macroOptionOf(*option)) {
            if (found->macro.empty() && option + 1 != options.end()) found->macro = *++option;
            text += found->directive();
            continue;
        }
        checkOption(*option);
        kept.push_back(*option);
    }
    options = std::move(kept);
    text += "#line 1 \"parameters\"\n" + unit.text() + "\n\n#line 1 \"entries\"\n";
    for (std::size_t position = 0; position < unit.names().size(); ++position) {
        text += fmt::format("extern \"C\" {{ __device__ void* {} = (void*)&{}; }}\n",
                            markerName(position), unit.names()[position]);
    }
    return text;
}

}  // namespace hone
