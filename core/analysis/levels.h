#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// A parameter's values as the categories of an axis: numbers rising, others as written. Where
/// there are more than `most`, neighbours share a level.
class Levels {
public:
    Levels(const Run& run, std::size_t parameter, std::size_t most = 32);

    [[nodiscard]] std::size_t size() const { return m_axis.categories.size(); }
    [[nodiscard]] const Axis& axis() const { return m_axis; }
    [[nodiscard]] const std::string& label(std::size_t level) const {
        return m_axis.categories[level];
    }
    /// "tile = 4"
    [[nodiscard]] std::string describe(std::size_t level) const;
    [[nodiscard]] std::uint32_t of(const ResultTable& table, Row row) const {
        return m_levelOfChoice[table.choice(row, m_parameter)];
    }

    /// The same levels for the rows of another run. A value that only it has, or a parameter that
    /// it lacks, gives `none`.
    [[nodiscard]] std::vector<std::uint32_t> ofEachRow(const ResultTable& other) const;
    static constexpr std::uint32_t none = UINT32_MAX;

private:
    std::size_t m_parameter;
    Axis m_axis;
    std::vector<std::uint32_t> m_levelOfChoice;
    std::map<std::string, std::uint32_t> m_levelOfText;
};

/// The parameters that have more than one value.
std::vector<Column> varyingParameters(const Run& run);

}  // namespace hone
