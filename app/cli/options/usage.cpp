#include "app/cli/options/usage.h"

#include "app/cli/options/options.h"
#include "core/base/text.h"

namespace hone::cli {
namespace {

/// Those of a check for membership, or of a help text that lists them.
std::vector<std::string> choicesOf(const CLI::Option& option) {
    constexpr std::string_view listing = "One of: ";
    const std::string type = option.get_type_name();
    std::string list;
    if (const std::size_t brace = type.find(":{"); brace != std::string::npos)
        list = type.substr(brace + 2, type.find('}') - brace - 2);
    else if (option.get_description().starts_with(listing))
        list = option.get_description().substr(listing.size());
    std::vector<std::string> choices;
    for (const std::string_view choice : split(list, ',')) {
        if (!choice.empty()) choices.emplace_back(trimmed(choice));
    }
    return choices;
}

OptionUsage usageOf(const CLI::Option& option) {
    OptionUsage usage{.purpose = option.get_description(),
                      .choices = choicesOf(option),
                      .required = option.get_required(),
                      .repeats = option.get_items_expected_max() > 1};
    for (const std::string& name : option.get_snames()) usage.names.push_back("-" + name);
    for (const std::string& name : option.get_lnames()) usage.names.push_back("--" + name);
    if (option.get_items_expected_max() == 0) return usage;

    const std::string type(split(option.get_type_name(), ':').front());
    usage.mayBeFile = usage.choices.empty() && type.find('=') == std::string::npos &&
                      !type.ends_with("INT") && type != "FLOAT";
    usage.value = type;
    if (usage.names.empty()) {
        usage.value = option.get_name(true);
        for (char& letter : usage.value) letter = static_cast<char>(std::toupper(letter));
    }
    return usage;
}

CommandUsage usageOf(const CLI::App& command) {
    CommandUsage usage{command.get_name(), command.get_description()};
    // An empty group hides.
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_group().empty()) continue;
        (option->nonpositional() ? usage.options : usage.positionals).push_back(usageOf(*option));
    }
    for (const CLI::App* inner : command.get_subcommands({})) {
        if (!inner->get_group().empty()) usage.commands.push_back(usageOf(*inner));
    }
    return usage;
}

}  // namespace

std::string backslashed(std::string_view text, std::string_view letters) {
    std::string escaped;
    for (const char letter : text) {
        if (letters.find(letter) != std::string_view::npos) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

void addUsageCommand(CLI::App& program) {
    static const std::map<std::string, std::string (*)(const CommandUsage&)> writers{
        {"man", manualPage},
        {"bash", bashCompletion},
        {"zsh", zshCompletion},
        {"fish", fishCompletion}};
    program.add_subcommand("print-usage", "Print the man page or a shell's completion")
        ->group("")
        ->add_option_function<std::string>("format",
                                           [&program](const std::string& format) {
                                               std::cout << writers.at(format)(usageOf(program));
                                           })
        ->required()
        ->check(CLI::IsMember(writers));
}

}  // namespace hone::cli
