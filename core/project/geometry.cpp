#include "core/project/geometry.h"

#include <fmt/core.h>
#include <cmath>

#include <algorithm>

#include "core/project/names.h"

namespace hone {
namespace {

std::string blockSizeName(std::size_t axis) {
    return std::string("block_size_") + "xyz"[axis];
}

}  // namespace

std::span<const Node> axesOf(const Node& list) {
    const auto items = list.items();
    if (items.empty() || items.size() > 3) {
        list.fail(fmt::format("'{}' needs one to three entries, for x, y and z, not {}", list.key,
                              items.size()));
    }
    return items;
}

Extent readExtent(const Node& list, std::span<const std::string> known) {
    const auto items = axesOf(list);
    Extent extent;
    for (std::size_t axis = 0; axis < extent.size(); ++axis) {
        extent[axis] =
            axis < items.size() ? items[axis].expression(known) : Expression("1", list.location);
    }
    return extent;
}

std::vector<std::int64_t> constantSize(const Kernel& kernel, const Node& list) {
    std::vector<std::int64_t> sizes;
    for (const Node& axis : axesOf(list)) {
        const Expression size = axis.expression();
        for (const std::string& name : size.names()) {
            if (!kernel.constants.contains(name)) return {};
        }
        sizes.push_back(std::llround(size.number(kernel.constants)));
    }
    return sizes;
}

Extent namedBlock(const Kernel& kernel) {
    const Names names = spaceNames(kernel);
    Extent block;
    for (std::size_t axis = 0; axis < block.size(); ++axis) {
        auto found = std::ranges::find(names, blockSizeName(axis));
        if (found == names.end()) found = std::ranges::find(names, blockSizeName(axis), lowerCase);
        const std::string fallback = axis == 0 ? "256" : "1";
        block[axis] = Expression(found != names.end() ? *found : fallback, kernel.location);
    }
    return block;
}

Extent coveringGrid(std::span<const std::string> known, const Extent& block, const Extent& problem,
                    const std::array<const Node*, 3>& divisors) {
    Extent grid;
    for (std::size_t axis = 0; axis < grid.size(); ++axis) {
        std::string divisor = block[axis].text();
        Location location = problem[axis].location();
        if (const Node* given = divisors[axis]) {
            std::vector<std::string> factors;
            for (const Node& factor : given->items()) {
                factors.push_back(fmt::format("int({})", factor.expression(known).text()));
            }
            divisor = factors.empty() ? "1" : join(factors, " * ");
            location = given->location;
        }
        grid[axis] = Expression(fmt::format("ceil_div(int({}), {})", problem[axis].text(), divisor),
                                location);
    }
    return grid;
}

}  // namespace hone
