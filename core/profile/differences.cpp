#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/measure/metric.h"
#include "core/profile/counters.h"
#include "core/profile/diagnosis.h"
#include "core/profile/stalls.h"

namespace hone {
namespace {

double metricIn(const Profile& profile, metric::Index index) {
    return valueIn(profile.metrics, builtinMetrics()[index].name);
}

void compareTimes(const Profile& profile, const Profile& baseline, std::vector<Finding>& found) {
    const double own = metricIn(profile, metric::Time);
    const double other = metricIn(baseline, metric::Time);
    if (!(own > 0 && other > 0)) return;
    const double error =
        std::hypot(metricIn(profile, metric::TimeError), metricIn(baseline, metric::TimeError));
    found.push_back(
        {"time",
         std::abs(own - other) <= std::fmax(error, 0.005 * other)
             ? "Their times cannot be told apart."
             : fmt::format("It takes {:.3g} times as long as the baseline.", own / other),
         fmt::format("{} against {}.", formatMilliseconds(own), formatMilliseconds(other))});
}

void compareFindings(const Profile& profile, const Profile& baseline, std::vector<Finding>& found) {
    // A finding that is missing may only not have been looked for.
    if (profile.counters.empty() != baseline.counters.empty()) return;
    const auto addOwn = [&](const Profile& of, const Profile& other, const char* opening) {
        for (const Finding& finding : of.findings) {
            if (std::ranges::count(other.findings, finding.topic, &Finding::topic) > 0) continue;
            found.push_back(finding);
            found.back().statement.insert(0, opening);
        }
    };
    addOwn(profile, baseline, "Only here: ");
    addOwn(baseline, profile, "Only in the baseline: ");
}

void compareAmounts(const Profile& profile, const Profile& baseline, std::vector<Finding>& found) {
    const auto compare = [&](const char* topic, const char* label, const char* unit, double own,
                             double other) {
        if (!(std::abs(own - other) > 0.1 * std::max(own, other))) return;
        const auto text = [&](double value) {
            return (value < 100 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value)) +
                   unit;
        };
        found.push_back({topic,
                         fmt::format("Its {} is {}.", label, own > other ? "higher" : "lower"),
                         fmt::format("{} against {}.", text(own), text(other))});
    };
    const auto metrics = [&](metric::Index index, const char* label, const char* unit) {
        compare(builtinMetrics()[index].name.c_str(), label, unit, metricIn(profile, index),
                metricIn(baseline, index));
    };
    const auto counters = [&](const char* topic, const char* label, const char* unit, double scale,
                              std::initializer_list<const char*> names) {
        double own = 0;
        double other = 0;
        for (const char* name : names) {
            own += valueIn(profile.counters, name);
            other += valueIn(baseline.counters, name);
        }
        compare(topic, label, unit, own / scale, other / scale);
    };
    counters("traffic", "traffic to device memory", " MB", 1e6,
             {counter::bytesRead, counter::bytesWritten});
    counters("l2_traffic", "traffic to the L2 cache", " MB", 1e6 / 32, {counter::l2Sectors});
    counters("shared_traffic", "traffic to shared memory", " million passes", 1e6,
             {counter::sharedPasses});
    counters("instructions", "instruction count", " million", 1e6, {counter::instructions});
    counters("achieved_occupancy", "achieved occupancy", "%", 1, {counter::occupancy});
    metrics(metric::Occupancy, "possible occupancy", "%");
    metrics(metric::Registers, "register count", "");
    metrics(metric::SharedBytes, "use of shared memory", " B");
    metrics(metric::SpillBytes, "spill size", " B");
    metrics(metric::Energy, "energy", " mJ");
}

void compareStalls(const Profile& profile, const Profile& baseline, std::vector<Finding>& found) {
    std::map<std::string, double> own = sharesOfParts(profile.listing);
    std::map<std::string, double> other = sharesOfParts(baseline.listing);
    if (own.empty() || other.empty() || profile.listing.unit != baseline.listing.unit) return;
    for (const auto& [part, share] : other) own.try_emplace(part, 0);
    for (const auto& [part, share] : own) {
        if (std::abs(share - other[part]) < 0.1) continue;
        found.push_back({"stalls",
                         fmt::format("It spends a {} share of its time in '{}'.",
                                     share > other[part] ? "larger" : "smaller", part),
                         fmt::format("{:.0f}% against {:.0f}%.", 100 * share, 100 * other[part])});
    }
}

}  // namespace

std::vector<Finding> differences(const Profile& profile, const Profile& baseline) {
    std::vector<Finding> found;
    compareTimes(profile, baseline, found);
    compareFindings(profile, baseline, found);
    compareAmounts(profile, baseline, found);
    compareStalls(profile, baseline, found);
    return found;
}

}  // namespace hone
