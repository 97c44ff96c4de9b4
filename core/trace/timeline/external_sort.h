#pragma once

#include <algorithm>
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
    /// Four blocks fill a page of the scratch database.
    static constexpr std::size_t blockSize = 8100 / sizeof(Record);

    /// A spilled batch: consecutive blocks, of which one is in memory.
    struct Cursor {
        std::int64_t nextBlock = 0;
        std::int64_t endBlock = 0;
        std::vector<Record> block;
        std::size_t at = 0;

        [[nodiscard]] const Record& record() const { return block[at]; }

        bool advance(sql::Query& read) {
            if (++at < block.size()) return true;
            if (nextBlock == endBlock || !read.with(nextBlock++).next()) return false;
            const std::string_view bytes = read.view(0);
            block.resize(bytes.size() / sizeof(Record));
            bytes.copy(reinterpret_cast<char*>(block.data()), bytes.size());
            at = 0;
            return true;
        }
    };

    void sortBatch() {
        if (!std::is_sorted(m_batch.begin(), m_batch.end()))
            std::sort(m_batch.begin(), m_batch.end());
    }

    void spill() {
        if (!m_scratch) {
            m_scratch = openScratch();
            sql::execute(m_scratch.get(), "CREATE TABLE blocks (id INTEGER PRIMARY KEY, records)");
        }
        sortBatch();
        const std::int64_t first = m_cursors.empty() ? 0 : m_cursors.back().endBlock;
        Cursor& cursor = m_cursors.emplace_back(Cursor{first, first});
        sql::Query write(m_scratch.get(), "INSERT INTO blocks VALUES (?, ?)");
        for (std::size_t at = 0; at < m_batch.size(); at += blockSize) {
            const std::string_view bytes(reinterpret_cast<const char*>(&m_batch[at]),
                                         std::min(blockSize, m_batch.size() - at) * sizeof(Record));
            write.with(cursor.endBlock++, sql::Blob{bytes}).next();
        }
        m_batch.clear();
    }

    template <class Visit>
    void merge(const Visit& visit) {
        sql::Query read(m_scratch.get(), "SELECT records FROM blocks WHERE id = ?");
        const auto later = [](const Cursor* one, const Cursor* other) {
            return other->record() < one->record();
        };
        std::vector<Cursor*> heap;
        for (Cursor& cursor : m_cursors) {
            if (cursor.advance(read)) heap.push_back(&cursor);
        }
        std::ranges::make_heap(heap, later);
        while (!heap.empty()) {
            std::ranges::pop_heap(heap, later);
            Cursor* first = heap.back();
            bool more = true;
            // Traces are mostly in order, so one batch stays ahead for long.
            while (more && !later(first, heap.front())) {
                visit(first->record());
                more = first->advance(read);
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
    std::shared_ptr<sqlite3> m_scratch;
    std::vector<Cursor> m_cursors;
};

}  // namespace hone
