#include "core/exchange/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/text.h"

namespace hone {
namespace {

struct CsvRow {
    int line = 1;
    std::vector<std::string> cells{1};
};

/// Rows with nothing in them are dropped.
std::vector<CsvRow> parseRows(std::string_view text, char separator) {
    std::vector<CsvRow> rows(1);
    bool quoted = false;
    int line = 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const bool endsLine =
            letter == '\n' || (letter == '\r' && !text.substr(at).starts_with("\r\n"));
        if (endsLine) ++line;
        if (quoted && text.substr(at).starts_with("\"\"")) {
            rows.back().cells.back() += text[at++];
        } else if (letter == '"') {
            quoted = !quoted;
        } else if (!quoted && letter == separator) {
            rows.back().cells.emplace_back();
        } else if (!quoted && endsLine) {
            rows.push_back({line});
        } else {
            rows.back().cells.back() += letter;
        }
    }
    for (CsvRow& row : rows) {
        for (std::string& cell : row.cells) cell = std::string(trimmed(cell));
    }
    std::erase_if(rows, [](const CsvRow& row) { return join(row.cells, "").empty(); });
    return rows;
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
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    // Names hold none of these, so the first one is the header's separator.
    const std::size_t first = text.find_first_of(",;\t");
    const std::vector<CsvRow> rows =
        parseRows(text, first != std::string_view::npos ? text[first] : ',');
    if (rows.size() < 2)
        throw InputError({file}, "it needs a header and at least one configuration");
    const std::vector<std::string>& header = rows.front().cells;
    std::vector<Configuration> configurations(rows.size() - 1, Configuration(parameters.size()));
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const Parameter& parameter = parameters[at];
        const std::size_t column = std::ranges::find(header, parameter.name) - header.begin();
        if (column == header.size() && parameter.values.size() == 1) continue;
        if (column == header.size()) {
            throw InputError({file, rows.front().line},
                             fmt::format("the header has no column '{}'", parameter.name));
        }
        for (std::size_t row = 1; row < rows.size(); ++row) {
            const Location location{file, rows[row].line};
            const std::vector<std::string>& cells = rows[row].cells;
            if (cells.size() != header.size()) {
                throw InputError(location,
                                 fmt::format("this row has {} cells, but the header has {}",
                                             cells.size(), header.size()));
            }
            configurations[row - 1][at] = findValue(parameter, cells[column], location);
        }
    }
    return configurations;
}

}  // namespace hone
