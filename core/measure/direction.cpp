#include "core/measure/direction.h"

#include "core/base/text.h"
#include "core/project/names.h"

namespace hone {

std::optional<Better> impliedDirection(const Metric& metric) {
    static const Names lower{"time", "energy", "cost", "loss", "s", "ms", "us", "ns", "j", "mj"};
    static const Names higher{"fitness", "flops", "gflops", "tflops"};
    for (const std::string& word : {lowerCase(metric.unit), lowerCase(metric.name)}) {
        if (contains(lower, word)) return Better::Lower;
        if (contains(higher, word)) return Better::Higher;
        for (const char* rate : {"/s", "/w", "/j", "_per_s", "_per_w", "_per_j"}) {
            if (word.ends_with(rate)) return Better::Higher;
        }
    }
    return std::nullopt;
}

}  // namespace hone
