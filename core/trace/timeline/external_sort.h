#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/trace/timeline/scratch.h"

namespace hone {

/// Sorts more records than fit in memory, by their operator<: sorted batches go to scratch space,
/// and are merged as they are read back.
template <class Record>
class ExternalSort {
    static_assert(std::is_trivially_copyable_v<Record>);

public:
    explicit ExternalSort(std::size_t batchBytes = std::size_t{4} << 20)
        : m_batchSize(batchBytes / sizeof(Record)) {}

    void add(const Record& record) {
        m_batch.push_back(record);
        if (m_batch.size() >= m_batchSize) spill();
    }

    /// Visits all records in order, and forgets them.
    template <class Visit>
    void drain(const Visit& visit) {
        if (m_scratch) {
            spill();
            m_batch.shrink_to_fit();
            merge(visit);
        } else {
            sortBatch();
            for (const Record& record : m_batch) visit(record);
        }
        *this = ExternalSort(m_batchSize * sizeof(Record));
    }

private:
    static constexpr std::size_t blockSize = 16'384 / sizeof(Record);

    /// A spilled batch, of which one block is in memory.
    struct Cursor {
        /// Of the rest, in records from the start of the file.
        std::size_t next = 0;
        std::size_t end = 0;
        std::vector<Record> block;
        std::size_t at = 0;

        [[nodiscard]] const Record& record() const { return block[at]; }

        bool advance(const ScratchFile& file) {
            if (++at < block.size()) return true;
            if (next == end) return false;
            block.resize(std::min(blockSize, end - next));
            file.read(next * sizeof(Record), std::as_writable_bytes(std::span(block)));
            next += block.size();
            at = 0;
            return true;
        }
    };

    void sortBatch() {
        if (!std::is_sorted(m_batch.begin(), m_batch.end()))
            std::sort(m_batch.begin(), m_batch.end());
    }

    void spill() {
        if (!m_scratch) m_scratch.emplace();
        sortBatch();
        const std::size_t first = m_cursors.empty() ? 0 : m_cursors.back().end;
        m_cursors.push_back({first, first + m_batch.size()});
        m_scratch->append(std::as_bytes(std::span(m_batch)));
        m_batch.clear();
    }

    template <class Visit>
    void merge(const Visit& visit) {
        const auto later = [](const Cursor* one, const Cursor* other) {
            return other->record() < one->record();
        };
        std::vector<Cursor*> heap;
        for (Cursor& cursor : m_cursors) {
            if (cursor.advance(*m_scratch)) heap.push_back(&cursor);
        }
        std::ranges::make_heap(heap, later);
        while (!heap.empty()) {
            std::ranges::pop_heap(heap, later);
            Cursor* first = heap.back();
            bool more = true;
            // Traces are mostly in order, so one batch stays ahead for long.
            while (more && !later(first, heap.front())) {
                visit(first->record());
                more = first->advance(*m_scratch);
            }
            if (more) {
                std::ranges::push_heap(heap, later);
            } else {
                heap.pop_back();
            }
        }
    }

    std::size_t m_batchSize;
    std::vector<Record> m_batch;
    std::optional<ScratchFile> m_scratch;
    std::vector<Cursor> m_cursors;
};

}  // namespace hone
