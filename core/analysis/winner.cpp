#include "core/analysis/winner.h"

#include "core/analysis/ordering.h"
#include "core/compile/build.h"
#include "core/store/store.h"

namespace hone {

std::optional<Row> winnerOf(const std::filesystem::path& database, const ResultTable& table) {
    if (table.empty()) return std::nullopt;
    for (const Finalist& finalist : Store(database).finalists(table.run())) {
        if (finalist.winner) return table.find(finalist.result.id);
    }
    const std::vector<Row> best = leaders({table}, 1);
    return best.empty() ? std::nullopt : std::optional(best.front());
}

std::string formatDefines(const ResultTable& table, Row row) {
    Build build;
    for (const Parameter& parameter : table.run().parameters) {
        const Value& value = parameter.values[table.choice(row, build.defines.size())];
        const auto* flag = std::get_if<bool>(&value.data);
        build.defines.push_back(
            {parameter.name, flag != nullptr ? (*flag ? "1" : "0") : value.text()});
    }
    return build.prelude();
}

}  // namespace hone
