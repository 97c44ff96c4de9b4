#include "core/space/configuration_map.h"

#include <algorithm>

namespace hone {

ConfigurationMap::ConfigurationMap(std::span<const Parameter> from, std::span<const Parameter> to)
    : m_size(to.size()) {
    for (std::size_t at = 0; at < to.size(); ++at) {
        const auto source = std::ranges::find(from, to[at].name, &Parameter::name);
        if (source == from.end()) continue;
        std::map<std::string, std::uint32_t> positions;
        for (const Value& value : to[at].values)
            positions.emplace(value.text(), &value - to[at].values.data());
        Column& column =
            m_columns.emplace_back(Column{static_cast<std::size_t>(source - from.begin()), at, {}});
        for (const Value& value : source->values) {
            const auto found = positions.find(value.text());
            column.positions.push_back(found != positions.end() ? std::optional(found->second)
                                                                : std::nullopt);
        }
    }
}

std::optional<Configuration> ConfigurationMap::operator()(
    const Configuration& configuration) const {
    Configuration mapped(m_size);
    for (const Column& column : m_columns) {
        const std::optional<std::uint32_t> position = column.positions[configuration[column.from]];
        if (!position) return {};
        mapped[column.to] = *position;
    }
    return mapped;
}

}  // namespace hone
