#include <nlohmann/json.hpp>

#include "core/compare/comparison_formats.h"
#include "core/exchange/json_values.h"

namespace hone {
namespace {

Json jsonOfSide(const std::optional<ComparedValue>& side) {
    if (!side) return nullptr;
    return {{"run", side->run},
            {"configuration", side->configuration},
            {"value", side->objective.value},
            {"error", side->objective.error},
            {"failure", side->failure}};
}

}  // namespace

std::string toJsonText(const Comparison& comparison) {
    Json changes = Json::array();
    for (const Change& change : comparison.changes) {
        changes.push_back({{"command", change.ofSuite ? "suite" : "tune"},
                           {"kernel", change.kernel},
                           {"variant", change.variant},
                           {"device", change.device},
                           {"problem", change.problem},
                           {"configuration", change.configuration},
                           {"objective", change.objective.name},
                           {"base", jsonOfSide(change.before)},
                           {"new", jsonOfSide(change.after)},
                           {"change", change.rise},
                           {"noise", change.noise},
                           {"verdict", nameOf(change.verdict)},
                           {"alarming", change.alarming},
                           {"remarks", change.remarks}});
    }
    return jsonText({{"passed", comparison.passed()},
                     {"base", comparison.baseName},
                     {"new", comparison.newName},
                     {"threshold", comparison.options.threshold},
                     {"changes", std::move(changes)},
                     {"notes", comparison.notes}});
}

}  // namespace hone
