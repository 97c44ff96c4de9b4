#include "core/analysis/result_table.h"

#include <cmath>
#include <stdexcept>

namespace hone {

ResultTable::ResultTable(Run run)
    : m_run(std::make_shared<const Run>(std::move(run))), m_hasMetric(m_run->metrics.size()) {
    for (std::size_t parameter = 0; parameter < m_run->parameters.size(); ++parameter) {
        if (m_run->parameters[parameter].changesProblem) m_problemParameters.push_back(parameter);
    }
}

double ResultTable::cost(Row row) const {
    if (outcome(row).status != Status::Ok || outcome(row).overLimit) return NAN;
    const double value = objective(row);
    return m_run->metrics[m_run->objective].better == Better::Lower ? value : -value;
}

std::uint64_t ResultTable::problem(Row row) const {
    std::uint64_t number = 0;
    for (const std::size_t parameter : m_problemParameters) {
        number = number * m_run->parameters[parameter].values.size() + choice(row, parameter);
    }
    return number;
}

Configuration ResultTable::configuration(Row row) const {
    Configuration choices(m_run->parameters.size());
    for (std::size_t parameter = 0; parameter < choices.size(); ++parameter) {
        choices[parameter] = choice(row, parameter);
    }
    return choices;
}

std::optional<Row> ResultTable::find(std::int64_t id) const {
    Row low = 0;
    for (Row high = m_size; low < high;) {
        const Row middle = low + (high - low) / 2;
        if (this->id(middle) < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < m_size && this->id(low) == id ? std::optional(low) : std::nullopt;
}

void ResultTableBuilder::put(const Result& result) {
    const bool isNew = m_table.empty() || result.id > m_table.id(m_table.size() - 1);
    const std::optional<Row> row = isNew ? m_table.m_size++ : m_table.find(result.id);
    if (!row) throw std::logic_error("results arrived out of order");

    ResultTable::Chunk& chunk = writableChunk(*row);
    const Row offset = *row % ResultTable::chunkRows;
    chunk.ids[offset] = result.id;
    chunk.arrivals[offset] = result.arrived;
    chunk.outcomes[offset] = {result.status,    result.limiter,    result.reused,
                              result.throttled, result.impossible, result.overLimit};
    const Run& run = m_table.run();
    for (std::size_t parameter = 0; parameter < run.parameters.size(); ++parameter) {
        chunk.choices[ResultTable::cell(*row, parameter)] = result.configuration.at(parameter);
    }
    for (std::size_t metric = 0; metric < run.metrics.size(); ++metric) {
        const double value = result.metrics.at(metric);
        chunk.metrics[ResultTable::cell(*row, metric)] = value;
        if (!std::isnan(value)) m_table.m_hasMetric[metric] = 1;
    }
}

void ResultTableBuilder::append(const ResultTable& later) {
    if (m_table.size() % ResultTable::chunkRows != 0) throw std::logic_error("a chunk is unfilled");
    m_table.m_chunks.insert(m_table.m_chunks.end(), later.m_chunks.begin(), later.m_chunks.end());
    m_shared.resize(m_table.m_chunks.size(), true);
    m_table.m_size += later.size();
    for (std::size_t metric = 0; metric < later.m_hasMetric.size(); ++metric) {
        m_table.m_hasMetric[metric] |= later.m_hasMetric[metric];
    }
}

ResultTable ResultTableBuilder::snapshot() {
    m_shared.assign(m_shared.size(), true);
    return m_table;
}

ResultTable::Chunk& ResultTableBuilder::writableChunk(Row row) {
    const std::size_t index = row / ResultTable::chunkRows;
    auto& chunks = m_table.m_chunks;
    if (index == chunks.size()) {
        auto& chunk = *chunks.emplace_back(std::make_shared<ResultTable::Chunk>());
        chunk.choices.resize(m_table.run().parameters.size() * ResultTable::columnStride);
        chunk.metrics.resize(m_table.run().metrics.size() * ResultTable::columnStride);
        m_shared.push_back(false);
    } else if (m_shared[index]) {
        chunks[index] = std::make_shared<ResultTable::Chunk>(*chunks[index]);
        m_shared[index] = false;
    }
    return *chunks[index];
}

}  // namespace hone
