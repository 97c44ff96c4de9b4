#include <fmt/core.h>

#include "app/cli/options/usage.h"
#include "core/base/text.h"

namespace hone::cli {
namespace {

std::string optionNames(const CommandUsage& command) {
    std::string names;
    for (const OptionUsage& option : command.options) names += join(option.names, " ") + " ";
    return names;
}

std::string bashCase(const CommandUsage& command) {
    std::string values;
    for (const OptionUsage& option : command.options) {
        if (option.value.empty() || option.mayBeFile) continue;
        values += fmt::format("        {}) words='{}' ;;\n", join(option.names, " | "),
                              join(option.choices, " "));
    }
    return fmt::format(R"(    {})
        case $3 in
{}        *) [[ $2 == -* ]] && words='{}' || return 0 ;;
        esac
        ;;
)",
                       command.name, values, optionNames(command));
}

/// To stand between double quotes.
std::string zshText(const std::string& text) {
    return backslashed(backslashed(text, "[]:"), "\\\"$`");
}

std::string zshValue(const OptionUsage& option) {
    if (option.value.empty()) return "";
    const std::string listed = option.choices.empty() ? " " : "(" + join(option.choices, " ") + ")";
    return fmt::format(":{}:{}", zshText(option.value), option.mayBeFile ? "_files" : listed);
}

std::string zshOptions(const CommandUsage& command) {
    std::string specs;
    for (const OptionUsage& option : command.options) {
        for (const std::string& name : option.names) {
            const bool takesEquals = name.starts_with("--") && !option.value.empty();
            specs += fmt::format(" \\\n        \"{}{}{}[{}]{}\"", option.repeats ? "*" : "", name,
                                 takesEquals ? "=" : "", zshText(option.purpose), zshValue(option));
        }
    }
    for (const OptionUsage& positional : command.positionals)
        specs += fmt::format(" \"{}{}\"", positional.repeats ? "*" : "", zshValue(positional));
    return specs;
}

std::string fishText(const std::string& text) {
    return "'" + backslashed(text, "\\'") + "'";
}

std::string fishOptions(const CommandUsage& command, const std::string& condition) {
    std::string lines;
    for (const OptionUsage& option : command.options) {
        lines += "complete -c hone -n " + fishText(condition);
        for (const std::string& name : option.names)
            lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        if (!option.value.empty()) lines += option.mayBeFile ? " -r" : " -x";
        if (!option.choices.empty()) lines += " -a " + fishText(join(option.choices, " "));
        lines += " -d " + fishText(option.purpose) + "\n";
    }
    return lines;
}

}  // namespace

std::string bashCompletion(const CommandUsage& program) {
    std::string names;
    std::string cases;
    for (const CommandUsage& command : program.commands) {
        names += command.name + " ";
        cases += bashCase(command);
    }
    return fmt::format(
        R"(# Completes hone's commands and options. Where it returns early, bash offers files.
_hone() {{
    local words='{}{}' command=
    ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}}
    case $command in
{}    esac
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _hone hone
)",
        names, optionNames(program), cases);
}

std::string zshCompletion(const CommandUsage& program) {
    std::string names;
    std::string cases;
    for (const CommandUsage& command : program.commands) {
        names += fmt::format("    \"{}:{}\"\n", command.name, zshText(command.purpose));
        cases += fmt::format("{})\n    _arguments{}\n    ;;\n", command.name, zshOptions(command));
    }
    return fmt::format(R"zsh(#compdef hone
local -a subcommands=(
{})
if ((CURRENT == 2)); then
    _arguments{} ":command:{{_describe command subcommands}}"
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)zsh",
                       names, zshOptions(program), cases);
}

std::string fishCompletion(const CommandUsage& program) {
    std::string lines = fishOptions(program, "__fish_use_subcommand");
    for (const CommandUsage& command : program.commands) {
        lines += fmt::format("complete -c hone -n __fish_use_subcommand -f -a {} -d {}\n",
                             command.name, fishText(command.purpose));
        lines += fishOptions(command, "contains -- " + command.name + " (commandline -opc)[2]");
    }
    return lines;
}

}  // namespace hone::cli
