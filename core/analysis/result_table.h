#pragma once

#include <memory>

#include "core/store/records.h"

namespace hone {

/// A result's position in its run, in the order of arrival. It never changes.
using Row = std::uint32_t;

/// The results of one run, by column. Immutable, and cheap to copy because copies share their
/// chunks of rows: any thread can analyse one while the run goes on.
class ResultTable {
public:
    static constexpr Row chunkRows = 4096;

    /// Of no run.
    ResultTable() : ResultTable(Run{.metrics = builtinMetrics()}) {}
    explicit ResultTable(Run run);

    [[nodiscard]] const Run& run() const { return *m_run; }
    [[nodiscard]] Row size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }

    [[nodiscard]] std::int64_t id(Row row) const { return chunk(row).ids[row % chunkRows]; }
    [[nodiscard]] double arrived(Row row) const { return chunk(row).arrivals[row % chunkRows]; }
    /// The small fields of a Result.
    struct Outcome {
        Status status;
        Limiter limiter;
        bool reused;
        bool throttled;
        bool impossible;
        bool overLimit;
    };
    [[nodiscard]] Outcome outcome(Row row) const { return chunk(row).outcomes[row % chunkRows]; }
    /// A position in that parameter's values.
    [[nodiscard]] std::uint32_t choice(Row row, std::size_t parameter) const {
        return chunk(row).choices[cell(row, parameter)];
    }
    /// NaN where there is none.
    [[nodiscard]] double metric(Row row, std::size_t metric) const {
        return chunk(row).metrics[cell(row, metric)];
    }
    [[nodiscard]] double objective(Row row) const { return metric(row, m_run->objective); }
    /// The objective, negated where higher is better. NaN for a result that cannot win.
    [[nodiscard]] double cost(Row row) const;
    /// Equal for rows that solve the same problem.
    [[nodiscard]] std::uint64_t problem(Row row) const;
    [[nodiscard]] Configuration configuration(Row row) const;

    [[nodiscard]] std::optional<Row> find(std::int64_t id) const;
    /// Whether any result has had a value for it.
    [[nodiscard]] bool hasMetric(std::size_t metric) const { return m_hasMetric[metric] != 0; }

private:
    friend class ResultTableBuilder;

    /// Padded, since columns a power of two apart would evict each other from the cache.
    static constexpr std::size_t columnStride = chunkRows + 16;

    struct Chunk {
        std::array<std::int64_t, chunkRows> ids;
        std::array<double, chunkRows> arrivals;
        std::array<Outcome, chunkRows> outcomes;
        std::vector<std::uint32_t> choices;
        std::vector<double> metrics;
    };

    [[nodiscard]] const Chunk& chunk(Row row) const { return *m_chunks[row / chunkRows]; }
    static std::size_t cell(Row row, std::size_t column) {
        return column * columnStride + row % chunkRows;
    }

    std::shared_ptr<const Run> m_run;
    std::vector<std::shared_ptr<Chunk>> m_chunks;
    std::vector<std::uint8_t> m_hasMetric;
    std::vector<std::size_t> m_problemParameters;
    Row m_size = 0;
};

/// Collects results on one thread, and hands out tables that later results leave alone.
class ResultTableBuilder {
public:
    explicit ResultTableBuilder(Run run) : m_table(std::move(run)) {}

    /// Appends a result, or replaces the one with its id. New ids must rise.
    void put(const Result& result);
    /// Appends later results without copying them. The rows so far must fill whole chunks.
    void append(const ResultTable& later);
    [[nodiscard]] ResultTable snapshot();

private:
    ResultTable::Chunk& writableChunk(Row row);

    ResultTable m_table;
    /// For each chunk, whether a snapshot holds it too.
    std::vector<bool> m_shared;
};

}  // namespace hone
