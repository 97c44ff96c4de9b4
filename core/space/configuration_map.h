#pragma once

#include <optional>

#include "core/space/parameter.h"

namespace hone {

/// Finds a configuration of one list of parameters in another, by names and values. A parameter
/// that the first list lacks takes its first value; one that the second lacks is ignored.
class ConfigurationMap {
public:
    ConfigurationMap(std::span<const Parameter> from, std::span<const Parameter> to);

    /// Nothing where the second list lacks one of its values.
    std::optional<Configuration> operator()(const Configuration& configuration) const;

private:
    struct Column {
        std::size_t from;
        std::size_t to;
        std::vector<std::optional<std::uint32_t>> positions;
    };
    std::vector<Column> m_columns;
    std::size_t m_size;
};

}  // namespace hone
