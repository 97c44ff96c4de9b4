#include "core/search/pareto.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace hone {

std::vector<std::size_t> paretoFront(std::span<const std::vector<double>> rows) {
    // The first cost is copied, so that sorting seldom follows a pointer.
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const auto missing = [](double cost) { return std::isnan(cost); };
        if (!rows[at].empty() && std::ranges::none_of(rows[at], missing))
            order.emplace_back(rows[at].front(), at);
    }
    std::ranges::sort(order, [&](const auto& one, const auto& other) {
        return one.first != other.first ? one.first < other.first
                                        : rows[one.second] < rows[other.second];
    });
    // Only an earlier row can dominate. In two dimensions, the last one kept does if any does.
    std::vector<std::size_t> front;
    for (const auto& entry : order) {
        const std::vector<double>& row = rows[entry.second];
        const auto dominates = [&](std::size_t kept) {
            return std::ranges::equal(rows[kept], row, std::less_equal()) && rows[kept] != row;
        };
        const auto rivals = row.size() <= 2 && !front.empty() ? front.end() - 1 : front.begin();
        if (std::none_of(rivals, front.end(), dominates)) front.push_back(entry.second);
    }
    std::ranges::sort(front);
    return front;
}

}  // namespace hone
