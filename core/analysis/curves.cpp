#include "core/analysis/curves.h"

#include <set>

namespace hone {

std::vector<Mark> thinnedCurve(std::span<const Mark> curve, const Scale& view, int pixels) {
    auto first = std::ranges::lower_bound(curve, view.low, {}, &Mark::x);
    auto end = std::ranges::upper_bound(curve, view.high, {}, &Mark::x);
    if (first != curve.begin()) --first;
    if (end != curve.end()) ++end;

    const auto pixelOf = [&](const Mark& mark) {
        return std::floor(view.fraction(mark.x) * pixels);
    };
    std::vector<Mark> kept;
    while (first < end) {
        const double pixel = pixelOf(*first);
        const auto next =
            std::find_if(first + 1, end, [&](const Mark& mark) { return pixelOf(mark) != pixel; });
        const auto [lowest, highest] = std::ranges::minmax_element(first, next, {}, &Mark::y);
        for (const auto mark : std::set{lowest, highest, next - 1}) kept.push_back(*mark);
        first = next;
    }
    return kept;
}

}  // namespace hone
