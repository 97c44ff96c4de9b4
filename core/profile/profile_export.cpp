#include "core/profile/profile_export.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/exchange/csv.h"
#include "core/profile/breakdown.h"

namespace hone {
namespace {

Json placeJson(const std::optional<SourcePlace>& place) {
    return place && !place->file.empty() ? Json{{"file", place->file}, {"line", place->line}}
                                         : Json();
}

/// Without the parts that cost nothing.
Json partsJson(const Listing& listing, const CostSum& sum) {
    Json parts = Json::object();
    for (std::size_t at = 0; at < sum.parts.size(); ++at) {
        if (sum.parts[at] != 0) parts[listing.parts[at]] = sum.parts[at];
    }
    return parts;
}

Json changeJson(const CostChange& change) {
    Json json{{"name", change.name},
              {"before", change.before},
              {"after", change.after},
              {"change", change.change()}};
    if (change.placeBefore || change.placeAfter) {
        json["place_before"] = placeJson(change.placeBefore);
        json["place_after"] = placeJson(change.placeAfter);
    }
    return json;
}

Json changesJson(std::span<const CostChange> changes) {
    Json list = Json::array();
    for (const CostChange& change : changes) list.push_back(changeJson(change));
    return list;
}

}  // namespace

Json toJson(const Profile& profile) {
    const Listing& listing = profile.listing;
    Json json{{"id", profile.id},
              {"uuid", profile.uuid},
              {"started", profile.started},
              {"kernel", profile.kernel},
              {"configuration", profile.configuration},
              {"origin", profile.origin},
              {"device_name", profile.deviceName},
              {"result", profile.result != 0 ? Json(profile.result) : Json()},
              {"metrics", profile.metrics},
              {"counters", profile.counters},
              {"findings", Json::array()},
              {"notes", profile.notes},
              {"unit", nameOf(listing.unit)}};
    for (const Finding& finding : profile.findings) {
        json["findings"].push_back({{"topic", finding.topic},
                                    {"statement", finding.statement},
                                    {"evidence", finding.evidence},
                                    {"place", placeJson(finding.line)}});
    }
    if (listing.unit == CostUnit::Cycles) {
        const RawCycles raw = rawTotals(listing);
        json["totals"] = {
            {"hits", raw.hits}, {"latency", raw.latency}, {"stall", raw.stall}, {"idle", raw.idle}};
        json["waves"] = static_cast<std::int64_t>(tracedWaves(profile));
    }
    const CostSum total = totalCost(listing);
    json["cost"] = total.total;
    json["parts"] = partsJson(listing, total);
    json["classes"] = Json::array();
    for (const ClassCost& sum : costByClass(listing)) {
        json["classes"].push_back({{"class", nameOf(sum.kind)},
                                   {"executions", sum.executions},
                                   {"cost", sum.total},
                                   {"parts", partsJson(listing, sum)}});
    }
    json["lines"] = Json::array();
    for (const LineCost& line : hotLines(listing, SIZE_MAX)) {
        json["lines"].push_back({{"file", line.place.file},
                                 {"line", line.place.line},
                                 {"text", sourceText(profile.sources, line.place)},
                                 {"cost", line.total},
                                 {"parts", partsJson(listing, line)}});
    }
    return json;
}

Json comparisonJson(const Profile& before, const Profile& after) {
    const ProfileDiff diff = diffProfiles(before, after);
    return {{"before", toJson(before)},
            {"after", toJson(after)},
            {"diff",
             {{"unit", nameOf(diff.scale)},
              {"total", changeJson(diff.total)},
              {"lines", changesJson(diff.lines)},
              {"classes", changesJson(diff.classes)},
              {"parts", changesJson(diff.parts)}}}};
}

std::string instructionCsv(const Listing& listing) {
    const bool hasRaw = listing.unit == CostUnit::Cycles;
    std::string csv = fmt::format("function,address,instruction,class,file,line,executions,{}",
                                  nameOf(listing.unit));
    for (const std::string& part : listing.parts) csv += "," + csvText(part);
    csv += hasRaw ? ",raw_hits,raw_latency,raw_stall,raw_idle,caveat\n" : ",caveat\n";
    for (const Instruction& one : listing.instructions) {
        const SourcePlace* place = placeOf(one);
        csv += fmt::format(
            "{},{},{},{},{},{},{}", csvText(listing.functions.at(one.function)), one.address,
            csvText(one.text), nameOf(classOf(one.text)),
            place != nullptr ? fmt::format("{},{}", csvText(place->file), place->line) : ",",
            csvNumber(one.executions), totalOf(one));
        for (const double cost : one.costs) csv += "," + csvNumber(cost);
        if (hasRaw) {
            csv += fmt::format(",{},{},{},{}", one.raw.hits, one.raw.latency, one.raw.stall,
                               one.raw.idle);
        }
        csv += "," + csvText(one.caveat) + "\n";
    }
    return csv;
}

}  // namespace hone
