#include "core/import/readers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/exchange/number_text.h"

namespace hone::tuners {

RunBuilder& addRun(Builders& builders) {
    constexpr std::size_t most = 10'000;
    if (builders.size() == most)
        throw InputError(fmt::format("there are more than {} kernels, devices and sizes", most));
    return builders.emplace_back();
}

void requireFewResults(std::size_t count) {
    constexpr std::size_t most = 2'000'000;
    if (count > most) throw InputError(fmt::format("there are more than {} results", most));
}

double numberOf(const Member& member) {
    double number = 0;
    if (member.get(number) == simdjson::SUCCESS) return number;
    return numberFromText<double>(trimmed(textOf(member))).value_or(unknown);
}

double timeOf(const Member& member) {
    const double time = numberOf(member);
    // Words name a failure.
    if (const std::string_view text = trimmed(textOf(member));
        std::isnan(time) && text.find_first_of("0123456789") == 0)
        throw InputError(
            fmt::format("its time, '{:.100}', is not a plain number with a decimal point", text));
    return time;
}

double measurementOf(std::string_view name, element field) {
    if (name == "hone_message") return unknown;
    return name == "time" ? timeOf(element(field)) : numberOf(element(field));
}

std::string_view textOf(const Member& member) {
    std::string_view text;
    return member.get(text) == simdjson::SUCCESS ? text : "";
}

std::vector<element> itemsOf(const Member& member) {
    element found;
    if (member.get(found) != simdjson::SUCCESS || found.is_null()) return {};
    if (!found.is_array()) return {found};
    std::vector<element> items;
    for (const element item : simdjson::dom::array(found)) items.push_back(item);
    return items;
}

std::vector<std::string> textsOf(const Member& member) {
    std::vector<std::string> texts;
    for (const element item : itemsOf(member)) texts.push_back(valueOf(item).text());
    return texts;
}

std::vector<std::int64_t> problemSizeOf(const Member& member) {
    std::vector<std::int64_t> size;
    for (const element axis : itemsOf(member)) {
        const double number = axis.is_number() ? double(axis) : unknown;
        // An expression over parameters, or "callable", is no one size.
        if (!(number >= 0 && number < 0x1p62)) return {};
        size.push_back(static_cast<std::int64_t>(number));
    }
    return size;
}

std::vector<element> resultsOf(const Member& member) {
    requireFewResults(member.get_array().size());
    return itemsOf(member);
}

std::vector<float> samplesOf(const Member& member, double unit) {
    std::vector<float> samples;
    simdjson::dom::array list;
    if (member.get(list) != simdjson::SUCCESS) return samples;
    samples.reserve(list.size());
    for (const element item : list) {
        const double sample = timeOf(element(item));
        if (sample >= 0 && sample < 1e19) samples.push_back(static_cast<float>(sample * unit));
    }
    return samples;
}

Value valueOf(element item) {
    if (item.is_int64()) return {std::int64_t(item)};
    if (item.is_number()) return {double(item)};
    if (item.is_bool()) return {bool(item)};
    if (item.is_null()) return {std::string("None")};
    return {item.is_string() ? std::string(std::string_view(item)) : simdjson::minify(item)};
}

double timeUnitOf(const Member& member) {
    const std::string_view unit = textOf(member);
    if (const auto milliseconds = millisecondsIn(unit.empty() ? "ms" : unit)) return *milliseconds;
    throw InputError(fmt::format("its unit of time, '{:.100}', is unknown", unit));
}

void readDescription(const Member& table, RunBuilder& builder) {
    builder.description = {.kernel = std::string(textOf(table["kernel_name"])),
                           .deviceName = std::string(textOf(table["device_name"])),
                           .problemSize = problemSizeOf(table["problem_size"]),
                           .higherIsBetter = textsOf(table["hone_higher_is_better"]),
                           .changesProblem = textsOf(table["hone_changes_problem"])};
}

void readOwnFailure(element row, RunBuilder& builder) {
    const auto* status = std::ranges::find(statusNames, textOf(row["hone_status"]));
    if (status != statusNames.end() && *status != nameOf(Status::Ok))
        builder.fail(static_cast<Status>(status - statusNames.begin()),
                     textOf(row["hone_message"]));
}

void within(const std::function<std::string()>& place, const std::function<void()>& read) {
    try {
        read();
    } catch (const InputError& error) {
        throw InputError(place() + ": " + error.cause());
    }
}

}  // namespace hone::tuners
