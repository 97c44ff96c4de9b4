#include "core/project/names.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/project/source_lines.h"

namespace hone {
namespace {

Names withAxes(Names names, const std::string& stem) {
    for (const char axis : {'x', 'y', 'z'}) names.push_back(stem + axis);
    return names;
}

}  // namespace

bool isIdentifier(std::string_view name) {
    return !name.empty() && leadingWord(name) == name && (name[0] < '0' || name[0] > '9');
}

bool contains(std::span<const std::string> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

void requireNewName(const Kernel& kernel, const std::string& name, const Node& node) {
    if (!isIdentifier(name)) {
        node.fail(fmt::format("'{}' is not a name: use letters, digits and underscores", name));
    }
    if (contains(withAxes({"i"}, "grid_size_"), name)) {
        node.fail(fmt::format("the name '{}' is reserved: Hone gives it its value", name));
    }
    if (kernel.constants.contains(name) ||
        std::ranges::count(kernel.parameters, name, &Parameter::name) > 0) {
        node.fail(fmt::format("'{}' is already the name of a constant or parameter", name));
    }
}

Names spaceNames(const Kernel& kernel) {
    Names names;
    for (const auto& [name, value] : kernel.constants) names.push_back(name);
    for (const Parameter& parameter : kernel.parameters) names.push_back(parameter.name);
    return names;
}

Names blockNames(const Kernel& kernel) {
    Names names = withAxes(spaceNames(kernel), "block_size_");
    names.emplace_back("multiprocessors");
    return names;
}

Names launchNames(const Kernel& kernel) {
    return withAxes(blockNames(kernel), "grid_size_");
}

}  // namespace hone
