#include "core/analysis/figure.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/exchange/csv.h"

namespace hone {
namespace {

std::string csvLine(const std::vector<Field>& fields) {
    std::string line;
    for (const Field& field : fields) line += field.csv + (&field == &fields.back() ? "\n" : ",");
    return line;
}

}  // namespace

double Scale::fraction(double value) const {
    return logarithmic ? std::log(value / low) / std::log(high / low)
                       : (value - low) / (high - low);
}

double Scale::valueAt(double fraction) const {
    return logarithmic ? low * std::pow(high / low, fraction) : std::lerp(low, high, fraction);
}

int Scale::partOf(double value, int parts) const {
    return std::clamp(static_cast<int>(fraction(value) * parts), 0, parts - 1);
}

void Extent::add(double value) {
    if (!std::isfinite(value)) return;
    m_low = std::min(m_low, value);
    m_high = std::max(m_high, value);
}

void Extent::add(std::span<const double> values) {
    for (const double value : values) add(value);
}

Scale Extent::scale(bool allowLogarithmic) const {
    constexpr double margin = 0.04;
    constexpr double wideRatio = 4;
    if (empty()) return {};
    if (allowLogarithmic && m_low > 0 && m_high > m_low * wideRatio) {
        const double factor = std::pow(m_high / m_low, margin);
        return {m_low / factor, m_high * factor, true};
    }
    double room = (m_high - m_low) * margin;
    if (room == 0) room = m_low == 0 ? 1 : std::abs(m_low) / 10;
    return {m_low - room, m_high + room};
}

Axis axisOf(const Column& column) {
    if (column.kind == Column::Kind::Order) return {.label = "Configurations tried", .whole = true};
    return {.label = column.label,
            .unit = column.unit,
            .allowLogarithmic =
                column.kind == Column::Kind::Metric || column.kind == Column::Kind::Intensity,
            .rims = column.rims};
}

Scale categoryScale(std::size_t count) {
    return {-0.5, static_cast<double>(count) - 0.5};
}

std::optional<std::size_t> Density::cellAt(double x, double y) const {
    if (!region.contains(x, y)) return std::nullopt;
    return region.y.partOf(y, lines) * columns + region.x.partOf(x, columns);
}

void nameBaseline(Figure& figure, const Dataset& data) {
    if (!data.baseline) return;
    const std::string& device = data.baseline->table.run().device;
    if (device == data.table.run().device) return;
    for (Series& series : figure.series) {
        if (series.tone == Tone::Baseline && !series.name.empty()) series.name += " on " + device;
    }
}

Figure figureOfNothing(const Dataset& data) {
    if (data.table.empty()) return {.emptyText = "Results appear here as they are measured."};
    if (!data.hidden.empty()) return {.emptyText = "No correct result passes the filter."};
    if (!rowsWhere(data.table, [&](Row row) {
             return data.table.outcome(row).overLimit;
         }).empty()) {
        return {.emptyText = "Every correct result so far breaks one of the project's limits."};
    }
    return {.emptyText = "No configuration has been correct so far. Select one to see why."};
}

std::string headingOf(const Axis& axis) {
    return axis.unit.empty() ? axis.label : fmt::format("{} ({})", axis.label, axis.unit);
}

Field::Field(std::string_view text) : csv(csvText(text)) {}
Field::Field(double number) : csv(csvNumber(number)) {}
Field::Field(const Value& value) : csv(csvValue(value)) {}

std::string toCsv(const Figure& figure) {
    std::string csv;
    for (const std::vector<Field>& line : figure.sheet) csv += csvLine(line);
    if (!csv.empty()) return csv;

    csv = csvLine({"series", headingOf(figure.x), headingOf(figure.y), "result"});
    for (const Series& series : figure.series) {
        if (series.name.empty()) continue;
        for (const Mark& mark : series.marks) {
            csv += csvLine(
                {series.name, mark.x, mark.y, mark.row ? std::to_string(*mark.row + 1) : ""});
        }
    }
    return csv;
}

}  // namespace hone
