#include "core/profile/stalls.h"

#include <algorithm>

#include "core/profile/breakdown.h"

namespace hone {

std::map<std::string, double> sharesOfParts(const Listing& listing) {
    std::map<std::string, double> shares;
    const CostSum sum = totalCost(listing);
    for (std::size_t part = 0; part < sum.parts.size(); ++part) {
        if (sum.parts[part] > 0) shares[listing.parts[part]] = sum.parts[part] / sum.total;
    }
    return shares;
}

std::string_view meaningOfStall(std::string_view part) {
    static const std::map<std::string_view, std::string_view> meanings{
        {"barrier", "wait at a barrier"},
        {"branch resolving", "wait for the targets of branches"},
        {"drain", "wait for their stores before they end"},
        {"imc miss", "wait for constants"},
        {"lg throttle", "wait for room in the queue to global memory"},
        {"long scoreboard", "wait for data from global or local memory"},
        {"math pipe throttle", "wait for an arithmetic pipe"},
        {"membar", "wait at a memory fence"},
        {"mio throttle", "wait for room in the queue to shared memory and special functions"},
        {"no instructions", "wait for instructions to be fetched"},
        {"short scoreboard", "wait for shared memory or a special function"},
        {"sleeping", "sleep"},
        {"tex throttle", "wait for room in the texture queue"},
        {"wait", "wait for the result of the instruction before"},
    };
    const auto found = meanings.find(part);
    return found != meanings.end() ? found->second : "";
}

std::optional<SourcePlace> heaviestLine(const Listing& listing,
                                        const std::function<double(std::size_t)>& weigh) {
    std::map<std::pair<std::string_view, int>, double> weights;
    for (std::size_t at = 0; at < listing.instructions.size(); ++at) {
        const SourcePlace* place = placeOf(listing.instructions[at]);
        const double weight = weigh(at);
        if (place != nullptr && weight > 0) weights[{place->file, place->line}] += weight;
    }
    if (weights.empty()) return {};
    const auto& [file, line] = std::ranges::max_element(weights, {}, [](const auto& entry) {
                                   return entry.second;
                               })->first;
    return SourcePlace{std::string(file), line};
}

}  // namespace hone
