#include "core/analysis/filter.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace hone {
namespace {

using Reader = std::function<Value(const ResultTable&, Row)>;

/// Where names clash, the user's own come first.
std::map<std::string, Reader> readersOf(const Run& run) {
    std::map<std::string, Reader> readers;
    for (std::size_t index = 0; index < run.parameters.size(); ++index) {
        readers.emplace(run.parameters[index].name, [index](const ResultTable& table, Row row) {
            return table.run().parameters[index].values[table.choice(row, index)];
        });
    }
    for (std::size_t index = 0; index < run.metrics.size(); ++index) {
        readers.emplace(run.metrics[index].name, [index](const ResultTable& table, Row row) {
            return Value{table.metric(row, index)};
        });
    }
    readers.emplace("status", [](const ResultTable& table, Row row) {
        return Value{std::string(nameOf(table.outcome(row).status))};
    });
    readers.emplace("limiter", [](const ResultTable& table, Row row) {
        return Value{std::string(nameOf(table.outcome(row).limiter))};
    });
    readers.emplace("reused", [](const ResultTable& table, Row row) {
        return Value{table.outcome(row).reused};
    });
    readers.emplace("throttled", [](const ResultTable& table, Row row) {
        return Value{table.outcome(row).throttled};
    });
    readers.emplace("over_limit", [](const ResultTable& table, Row row) {
        return Value{table.outcome(row).overLimit};
    });
    return readers;
}

}  // namespace

std::vector<std::string> filterNames(const Run& run) {
    std::vector<std::string> names;
    for (const auto& [name, reader] : readersOf(run)) names.push_back(name);
    return names;
}

RowSet rejectedBy(const Expression& filter, const ResultTable& table) {
    filter.requireNames(filterNames(table.run()));
    std::map<std::string, Reader> readers = readersOf(table.run());
    const std::vector<std::string> used = filter.names();
    std::erase_if(readers,
                  [&](const auto& entry) { return !std::ranges::count(used, entry.first); });

    std::vector<std::uint8_t> holds(table.size());
    parallelFor(table.size(), 16'384, [&](std::size_t first, std::size_t last) {
        Scope scope;
        std::vector<std::pair<Value*, const Reader*>> slots;
        slots.reserve(readers.size());
        for (const auto& [name, reader] : readers) slots.emplace_back(&scope[name], &reader);
        for (Row row = first; row < last; ++row) {
            for (const auto& [value, reader] : slots) *value = (*reader)(table, row);
            holds[row] = filter.holds(scope) ? 1 : 0;
        }
    });
    return rowsWhere(table, [&](Row row) { return holds[row] == 0; });
}

}  // namespace hone
