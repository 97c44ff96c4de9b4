#pragma once

#include <string>
#include <vector>

/// The command line as the parser defines it, and what the build generates from that.
namespace hone::cli {

struct OptionUsage {
    /// Such as "-o" and "--output". A positional argument has none.
    std::vector<std::string> names;
    /// What stands for its value, such as "FILE". A flag has none.
    std::string value;
    std::string purpose;
    /// All the values that it takes, where they are few.
    std::vector<std::string> choices;
    bool mayBeFile = false;
    bool required = false;
    bool repeats = false;
};

struct CommandUsage {
    std::string name;
    std::string purpose;
    std::vector<OptionUsage> positionals;
    std::vector<OptionUsage> options;
    std::vector<CommandUsage> commands;
};

std::string manualPage(const CommandUsage& program);

std::string bashCompletion(const CommandUsage& program);
std::string zshCompletion(const CommandUsage& program);
std::string fishCompletion(const CommandUsage& program);

/// Puts a backslash before each of `letters`.
std::string backslashed(std::string_view text, std::string_view letters);

}  // namespace hone::cli
