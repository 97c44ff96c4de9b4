#include "core/analysis/levels.h"

#include <algorithm>
#include <numeric>

namespace hone {

Levels::Levels(const Run& run, std::size_t parameter, std::size_t most)
    : m_parameter(parameter), m_axis{.label = run.parameters.at(parameter).name} {
    const std::vector<Value>& values = run.parameters[parameter].values;
    std::vector<std::uint32_t> choices(values.size());
    std::iota(choices.begin(), choices.end(), 0);
    if (std::ranges::all_of(values, &Value::isNumber)) {
        std::ranges::sort(choices, {},
                          [&](std::uint32_t choice) { return values[choice].number(); });
    }

    m_levelOfChoice.resize(values.size());
    const std::size_t share = (values.size() + most - 1) / most;
    for (std::size_t first = 0; first < choices.size(); first += share) {
        const std::size_t last = std::min(first + share, choices.size()) - 1;
        for (std::size_t at = first; at <= last; ++at) {
            m_levelOfChoice[choices[at]] = m_levelOfText[values[choices[at]].literal()] = size();
        }
        std::string label = values[choices[first]].text();
        if (last > first) label += " to " + values[choices[last]].text();
        m_axis.categories.push_back(std::move(label));
    }
}

std::string Levels::describe(std::size_t level) const {
    return m_axis.label + " = " + label(level);
}

std::vector<std::uint32_t> Levels::ofEachRow(const ResultTable& other) const {
    std::vector<std::uint32_t> levels(other.size(), none);
    const std::vector<Parameter>& parameters = other.run().parameters;
    const auto same = std::ranges::find(parameters, m_axis.label, &Parameter::name);
    if (same == parameters.end()) return levels;
    std::vector<std::uint32_t> byChoice;
    for (const Value& value : same->values) {
        const auto found = m_levelOfText.find(value.literal());
        byChoice.push_back(found == m_levelOfText.end() ? none : found->second);
    }
    for (Row row = 0; row < other.size(); ++row) {
        levels[row] = byChoice[other.choice(row, same - parameters.begin())];
    }
    return levels;
}

std::vector<Column> varyingParameters(const Run& run) {
    std::vector<Column> columns;
    for (std::size_t parameter = 0; parameter < run.parameters.size(); ++parameter) {
        if (run.parameters[parameter].values.size() > 1) {
            columns.push_back(parameterColumn(run, parameter));
        }
    }
    return columns;
}

}  // namespace hone
