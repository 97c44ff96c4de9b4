#include "core/remote/hosts.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/authoring/toml_spelling.h"
#include "core/base/files.h"
#include "core/project/document.h"
#include "core/remote/device_name.h"

namespace hone {

std::filesystem::path hostsFile() {
    const char* folder = std::getenv("XDG_CONFIG_HOME");
    const char* home = std::getenv("HOME");
    const std::filesystem::path settings =
        folder != nullptr && *folder == '/'
            ? folder
            : std::filesystem::path(home != nullptr ? home : "/") / ".config";
    return settings / "hone/hosts.toml";
}

void requireHostName(const std::string& name) {
    const auto fits = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("@.-_:").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (name.empty() || name.front() == '-' || !std::ranges::all_of(name, fits))
        throw InputError(fmt::format(
            "'{}' is not the name of a machine, such as gpu1 or me@gpu1.example.org", name));
}

std::vector<Host> knownHosts() {
    std::vector<Host> hosts;
    std::error_code unreadable;
    if (!exists(hostsFile(), unreadable)) return hosts;
    const Node root = parseToml(readFile(hostsFile()), hostsFile());
    for (const Node& table : root.members()) {
        table.allowKeys("a host (quote a name with dots)", {"hone"});
        const Node* program = table.find("hone");
        hosts.push_back({table.key, program != nullptr ? program->text() : ""});
    }
    return hosts;
}

std::string deviceToRepeat(const std::string& runDevice) {
    const std::string first = runDevice.substr(0, runDevice.find('+'));
    const std::string place = DeviceName(first).place;
    return place.empty() || std::ranges::count(knownHosts(), place, &Host::name) > 0 ? first : "";
}

void addHost(const Host& host) {
    requireHostName(host.name);
    if (std::ranges::count(knownHosts(), host.name, &Host::name) > 0)
        throw InputError({hostsFile()}, fmt::format("{} is there already", host.name));
    std::string text = exists(hostsFile()) ? readFile(hostsFile()) + "\n" : "";
    text += fmt::format("[{}]\n", tomlKey(host.name));
    if (!host.program.empty()) text += fmt::format("hone = {}\n", tomlString(host.program));
    create_directories(hostsFile().parent_path());
    writeFile(hostsFile(), text);
}

}  // namespace hone
