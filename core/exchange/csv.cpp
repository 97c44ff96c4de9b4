#include "core/exchange/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/text.h"
#include "core/exchange/csv_rows.h"

namespace hone {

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
    double number = NAN;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ptr !=
        text.data() + text.size())
        number = NAN;
    const std::vector<Value>& values = parameter.values;
    auto found = std::ranges::find(values, text, &Value::text);
    if (found == values.end()) {
        found = std::ranges::find_if(values, [&](const Value& value) {
            return value.isNumber()
                       ? value.number() == number || lowerCase(value.text()) == lowerCase(text)
                       : "'" + value.text() == text;
        });
    }
    if (found != values.end()) return found - values.begin();
    constexpr std::size_t mostShown = 12;
    std::vector<std::string> shown;
    for (const Value& value : std::span(values).first(std::min(values.size(), mostShown)))
        shown.push_back(value.text());
    throw InputError(location,
                     fmt::format("'{}' is not a value of {}, which has {}{}", text, parameter.name,
                                 join(shown, ", "), values.size() > mostShown ? ", ..." : ""));
}

std::vector<Configuration> readConfigurations(std::string_view text,
                                              std::span<const Parameter> parameters,
                                              const std::string& file) {
    CsvRows rows(file, text);
    const Location headerLine = rows.location();
    const std::vector<std::string>& header = rows.header();
    std::vector<std::size_t> columns;
    for (const Parameter& parameter : parameters)
        columns.push_back(std::ranges::find(header, parameter.name) - header.begin());
    std::vector<Configuration> configurations;
    while (rows.next()) {
        Configuration& configuration = configurations.emplace_back(parameters.size());
        for (std::size_t at = 0; at < parameters.size(); ++at) {
            const Parameter& parameter = parameters[at];
            if (columns[at] < header.size()) {
                configuration[at] =
                    findValue(parameter, trimmed(rows.cell(columns[at])), rows.location());
            } else if (parameter.values.size() > 1) {
                throw InputError(headerLine,
                                 fmt::format("the header has no column '{}'", parameter.name));
            }
        }
    }
    if (configurations.empty())
        throw InputError({file}, "it needs a header and at least one configuration");
    return configurations;
}

}  // namespace hone
