#include "app/cli/common.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "core/exchange/csv.h"
#include "core/exchange/number_text.h"
#include "core/remote/allocation.h"
#include "core/space/space.h"

namespace hone::cli {

LoadOptions loadOptions(const ProjectArguments& project) {
    LoadOptions options{
        .kernel = project.kernel, .energy = project.energy, .counters = project.counters};
    for (const std::string& setting : project.constants) {
        const auto [name, text] = splitSetting(setting, "--constant");
        options.constants[name] = Expression(text, {"--constant " + name}).evaluate({});
    }
    return options;
}

Kernel openKernel(const ProjectArguments& project, bool spaceOnly) {
    LoadOptions options = loadOptions(project);
    options.spaceOnly = spaceOnly;
    return loadKernel(project.file, options);
}

std::pair<std::string, std::string> splitSetting(const std::string& setting,
                                                 std::string_view option) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
        throw InputError(fmt::format("{} takes NAME=VALUE, not '{}'", option, setting));
    return {std::string(trimmed(setting.substr(0, equals))),
            std::string(trimmed(setting.substr(equals + 1)))};
}

Configuration chooseConfiguration(const Kernel& kernel, const std::vector<std::string>& settings,
                                  std::optional<Configuration> preferred) {
    std::vector<std::string> names;
    for (const Parameter& parameter : kernel.parameters) names.push_back(parameter.name);
    std::vector<Expression> constraints = kernel.constraints;
    for (const std::string& setting : settings) {
        const auto [name, text] = splitSetting(setting, "--set");
        const std::size_t at = std::ranges::find(names, name) - names.begin();
        if (at == names.size())
            throw InputError({"--set"}, fmt::format("there is no parameter '{}'{}", name,
                                                    suggestion(name, names)));
        const std::uint32_t position = findValue(kernel.parameters[at], text, {"--set"});
        if (preferred) (*preferred)[at] = position;
        constraints.emplace(
            constraints.begin(),
            fmt::format("{} == {}", name, kernel.parameters[at].values[position].literal()),
            Location{"--set"});
    }
    const Space space(kernel.parameters, constraints, kernel.constants);
    return preferred && space.contains(*preferred) ? *preferred : space.enumerate()().value();
}

std::vector<std::string> chooseDevices(const std::vector<std::string>& named) {
    for (const std::string& device : named) {
        if (std::ranges::count(named, device) > 1)
            throw InputError(fmt::format("--device {} is given twice", device));
    }
    return named.empty() ? std::vector<std::string>(1) : named;
}

std::vector<std::string> slurmDevices(Language language) {
    const Allocation allocation = findAllocation(language, interruptibleControl());
    for (const std::string& note : allocation.notes) fmt::print(stderr, "note: {}\n", note);
    return allocation.devices;
}

double parseThreshold(const std::string& text) {
    const double percent =
        numberFromText<double>(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)))
            .value_or(NAN);
    if (!std::isfinite(percent) || percent < 0)
        throw InputError(fmt::format("--threshold takes a percentage such as 5%, not '{}'", text));
    return percent / 100;
}

Control& interruptibleControl() {
    static Control control;
    struct sigaction action {};
    action.sa_handler = [](int) { control.stop(); };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    return control;
}

std::string formatTable(const std::vector<std::vector<std::string>>& rows) {
    const auto widthOf = [](const std::string& cell) {
        return static_cast<std::size_t>(
            std::ranges::count_if(cell, [](char byte) { return (byte & 0xC0) != 0x80; }));
    };
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t at = 0; at < row.size(); ++at)
            widths[at] = std::max(widths[at], widthOf(row[at]));
    }
    std::string table;
    for (const auto& row : rows) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            table += "  ";
            std::ranges::replace_copy_if(
                row[at], std::back_inserter(table), [](unsigned char byte) { return byte < ' '; },
                ' ');
            table.append(widths[at] - widthOf(row[at]), ' ');
        }
        table.erase(table.find_last_not_of(' ') + 1);
        table += '\n';
    }
    return table;
}

}  // namespace hone::cli
