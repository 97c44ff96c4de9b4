#include <fmt/core.h>

#include "app/cli/options/usage.h"
#include "core/base/text.h"

namespace hone::cli {
namespace {

constexpr std::string_view manualPageEnd = R"(.SH EXIT STATUS
.TP
0
Done.
.TP
1
The work failed, or a comparison found a regression.
.TP
2
Bad input or usage.
.SH ENVIRONMENT
.TP
.BR CUDA_HOME ", " CUDA_PATH ", " ROCM_PATH
Where to look first for the CUDA toolkit and for ROCm.
.TP
.BR CC ", " CXX ", " FC
The compilers of host code.
.TP
.BR XDG_CACHE_HOME ", " XDG_CONFIG_HOME
Stand for ~/.cache and ~/.config below.
.SH FILES
.TP
.IB NAME .hone.toml
A project.
.TP
.IB NAME .hone.db
Its results, in SQLite.
.TP
.B ~/.cache/hone
Compiled kernels and the like. It is safe to delete.
.TP
.B ~/.config/hone
Your settings, and the machines that you reach through SSH.
.SH EXAMPLES
.EX
hone examples stencil
hone tune stencil/stencil\-opencl.hone.toml \-\-time 15s
hone export stencil/stencil\-opencl.hone.db \-\-format csv
.EE
.SH SEE ALSO
.BR hone\-gui (1),
and the whole manual in share/doc/hone under the prefix of the install.
)";

/// Safe at the start of a line too. What stands between backquotes becomes bold.
std::string roffText(std::string_view text) {
    std::string roff = "\\&";
    bool bold = false;
    for (const char letter : backslashed(text, "\\-")) {
        if (letter == '`') bold = !bold;
        roff += letter != '`' ? std::string(1, letter) : bold ? "\\fB" : "\\fR";
    }
    return roff;
}

std::string roffEntry(const OptionUsage& option) {
    std::vector<std::string> words;
    if (!option.names.empty())
        words.push_back(fmt::format("\\fB{}\\fR", roffText(join(option.names, ", "))));
    if (!option.value.empty()) words.push_back(fmt::format("\\fI{}\\fR", roffText(option.value)));
    std::string purpose = option.purpose + ".";
    const std::string choices = join(option.choices, ", ");
    if (purpose.find(choices) == std::string::npos) purpose += " One of: " + choices + ".";
    return fmt::format(".TP\n{}\n{}\n", join(words, " "), roffText(purpose));
}

std::string roffSection(const CommandUsage& command) {
    std::string section = fmt::format(".SS hone {} [OPTIONS]", roffText(command.name));
    std::string entries;
    for (const OptionUsage& positional : command.positionals) {
        const std::string word = roffText(positional.value) + (positional.repeats ? "..." : "");
        section += positional.required ? " " + word : " [" + word + "]";
        entries += roffEntry(positional);
    }
    for (const OptionUsage& option : command.options) {
        if (option.names.back() != "--help") entries += roffEntry(option);
    }
    return fmt::format("{}\n{}.\n{}", section, roffText(command.purpose), entries);
}

}  // namespace

std::string manualPage(const CommandUsage& program) {
    std::string page = fmt::format(R"(.TH HONE 1 "" "Hone {}"
.nh
.ad l
.SH NAME
hone \- tune, check and profile GPU kernels
.SH SYNOPSIS
.B hone
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
{}
Results go to standard output, and progress and messages to standard error.
.SH OPTIONS
)",
                                   HONE_VERSION, roffText(program.purpose));
    for (const OptionUsage& option : program.options) page += roffEntry(option);
    page += ".SH COMMANDS\n";
    for (const CommandUsage& command : program.commands) page += roffSection(command);
    return page += manualPageEnd;
}

}  // namespace hone::cli
