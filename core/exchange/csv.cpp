#include "core/exchange/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/exchange/csv_rows.h"

namespace hone {
namespace {

/// What a number may stand for, given that a point or a comma may come before its fraction or
/// between its thousands.
std::vector<double> readingsOf(std::string_view written) {
    std::string text(written);
    std::ranges::replace(text, ',', '.');
    std::vector<double> readings;
    if (const auto number = numberFromText<double>(text)) readings.push_back(*number);
    const std::vector<std::string_view> groups = split(text, '.');
    const std::string_view lead = groups.front().substr(text.starts_with('-') ? 1 : 0);
    if (groups.size() == 1 || lead.empty() || lead.size() > 3 || lead.starts_with('0') ||
        std::any_of(groups.begin() + 1, groups.end(),
                    [](std::string_view group) { return group.size() != 3; }))
        return readings;
    std::erase(text, '.');
    if (const auto whole = numberFromText<std::int64_t>(text))
        readings.push_back(static_cast<double>(*whole));
    return readings;
}

/// Nothing where the table lacks it, and the parameter has only one value.
std::optional<std::size_t> columnOf(const Parameter& parameter,
                                    std::span<const Parameter> parameters, const CsvRows& rows) {
    const std::optional<std::size_t> column = rows.find(parameter.name);
    // The parameters n and N cannot share one, and one that needs none takes no other's.
    const auto lowerName = [](const Parameter& each) { return lowerCase(each.name); };
    if (column && (rows.header()[*column] == parameter.name ||
                   (parameter.values.size() > 1 &&
                    std::ranges::count(parameters, lowerName(parameter), lowerName) == 1)))
        return column;
    if (parameter.values.size() == 1) return std::nullopt;
    throw InputError(rows.location(), fmt::format("the header has no column '{}'", parameter.name));
}

}  // namespace

std::string csvText(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string csvValue(const Value& value) {
    return value.isNumber() ? value.text() : csvText(value.text());
}

std::string csvNumber(double number) {
    return std::isnan(number) ? "" : fmt::to_string(number);
}

std::string csvHeader(std::span<const Parameter> parameters) {
    std::vector<std::string> cells;
    for (const Parameter& parameter : parameters) cells.push_back(csvText(parameter.name));
    return join(cells, ",");
}

std::string csvRow(std::span<const Parameter> parameters, const Configuration& configuration) {
    std::string row;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const std::string cell = csvValue(parameters[at].values[configuration[at]]);
        (row += at > 0 ? "," : "") += cell.empty() ? "\"\"" : cell;
    }
    return row;
}

std::uint32_t findValue(const Parameter& parameter, std::string_view text,
                        const Location& location) {
    const std::vector<Value>& values = parameter.values;
    auto found = std::ranges::find(values, text, &Value::text);
    if (found != values.end()) return found - values.begin();
    const std::vector<double> readings = readingsOf(text);
    const auto isMeant = [&](const Value& value) {
        return value.isNumber() ? std::ranges::count(readings, value.number()) > 0 ||
                                      lowerCase(value.text()) == lowerCase(text)
                                : "'" + value.text() == text;
    };
    found = std::ranges::find_if(values, isMeant);
    if (found != values.end()) {
        const auto other = std::find_if(found + 1, values.end(), isMeant);
        if (other == values.end() || readings.size() < 2) return found - values.begin();
        throw InputError(location, fmt::format("for {}, '{}' could be {} or {}; write one of these",
                                               parameter.name, text, found->text(), other->text()));
    }
    constexpr std::size_t mostShown = 12;
    std::vector<std::string> shown;
    for (const Value& value : std::span(values).first(std::min(values.size(), mostShown)))
        shown.push_back(value.text());
    throw InputError(location, fmt::format("'{:.100}' is not a value of {}, which has {}{}", text,
                                           parameter.name, join(shown, ", "),
                                           values.size() > mostShown ? ", ..." : ""));
}

std::vector<Configuration> readConfigurations(std::string_view text,
                                              std::span<const Parameter> parameters,
                                              const std::string& file) {
    if (text.find('\0') != std::string_view::npos)
        throw InputError({file}, "it is not UTF-8 text; save it as CSV in UTF-8");
    std::vector<std::string> needed;
    for (const Parameter& parameter : parameters) {
        if (parameter.values.size() > 1) needed.push_back(parameter.name);
    }
    CsvRows rows(file, text, {}, needed);
    std::vector<std::optional<std::size_t>> columns;
    for (const Parameter& parameter : parameters) {
        if (!rows.header().empty()) columns.push_back(columnOf(parameter, parameters, rows));
    }
    std::vector<Configuration> configurations;
    while (rows.next()) {
        Configuration& configuration = configurations.emplace_back(parameters.size());
        for (std::size_t at = 0; at < columns.size(); ++at) {
            if (columns[at])
                configuration[at] =
                    findValue(parameters[at], rows.field(*columns[at]), rows.location());
        }
    }
    if (configurations.empty())
        throw InputError({file}, "it needs a header and at least one configuration");
    return configurations;
}

}  // namespace hone
