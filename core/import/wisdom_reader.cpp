#include <fmt/core.h>

#include <cmath>

#include "core/import/readers.h"

namespace hone::tuners {
namespace {

class WisdomReader {
public:
    void readLine(std::string_view line) {
        element root;
        if (m_parser.parse(line.data(), line.size()).get(root) != simdjson::SUCCESS)
            throw InputError("it is not valid JSON");
        if (root["tunable_parameters"].error() != simdjson::SUCCESS) return readRow(root);
        m_names = textsOf(root["tunable_parameters"]);
        m_kernel = textOf(root["key"]);
        m_objectives = textsOf(root["objective"]);
    }

    Builders builders;

private:
    void readRow(element row) {
        const std::vector<element> values = itemsOf(row["config"]);
        if (values.size() != m_names.size() || !row.is_object()) {
            throw InputError(fmt::format("its 'config' has {} values, for {} parameters",
                                         values.size(), m_names.size()));
        }
        const ImportOptions place{m_kernel, std::string(textOf(row["environment"]["device_name"])),
                                  problemSizeOf(row["problem_size"])};
        RunBuilder*& builder = m_byPlace[{place.kernel, place.deviceName, place.problemSize}];
        if (builder == nullptr) {
            builder = &addRun(builders);
            builder->description = place;
            builder->objectives = m_objectives;
        }
        requireFewResults(++m_results);
        builder->beginRow();
        for (std::size_t at = 0; at < values.size(); ++at)
            builder->set(m_names[at], valueOf(values[at]));
        for (const auto [name, field] : simdjson::dom::object(row)) {
            const double number = measurementOf(name, field);
            if (!std::isnan(number) && name != "problem_size") builder->measure(name, number);
        }
        builder->endRow(0);
    }

    simdjson::dom::parser m_parser;
    std::vector<std::string> m_names;
    std::string m_kernel;
    std::size_t m_results = 0;
    std::vector<std::string> m_objectives;
    std::map<std::tuple<std::string, std::string, std::vector<std::int64_t>>, RunBuilder*>
        m_byPlace;
};

}  // namespace

Builders readWisdom(std::string_view text) {
    WisdomReader reader;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (trimmed(line).empty()) continue;
        within([&] { return fmt::format("line {}", number); }, [&] { reader.readLine(line); });
    }
    return std::move(reader.builders);
}

}  // namespace hone::tuners
