#include "core/trace/timeline/name_table.h"

#include <fmt/core.h>

#include "core/trace/timeline/packing.h"

namespace hone {
namespace {

constexpr std::size_t nameSlots = 16'384;
constexpr std::size_t namePageBytes = 3700;

}  // namespace

void NameTable::Tally::add(const Tally& other) {
    count += other.count;
    total += other.total;
    least = std::min(least, other.least);
    most = std::max(most, other.most);
    bytes += other.bytes;
}

NameTable::NameTable(sqlite3* database)
    : m_database(database),
      m_putPage(database, "INSERT INTO timeline_names VALUES (0, ?, ?)"),
      m_recent(nameSlots) {}

EventName NameTable::enter(LaneKind kind, std::string_view text) {
    Hash key = hashBytes(text);
    key.low ^= static_cast<std::uint64_t>(kind);
    if (const Tally& slot = slotOf(key); slot.name.key == key) return slot.name;
    if (m_page.size() >= namePageBytes) writePage();
    packText(m_page, text);
    return remember({key, m_count++, kind}).name;
}

void NameTable::tally(const EventName& name, std::int64_t count, std::int64_t nanoseconds,
                      std::uint64_t bytes) {
    const std::int64_t each = nanoseconds / count;
    remember(name).add({name, count, nanoseconds, each, each, bytes});
}

NameTable::Tally& NameTable::slotOf(const Hash& key) {
    for (std::size_t at = key.high;; ++at) {
        Tally& slot = m_recent[at % nameSlots];
        if (slot.name.key == key || slot.name.key == Hash{}) return slot;
    }
}

NameTable::Tally& NameTable::remember(const EventName& name) {
    if (m_remembered > nameSlots / 2) forget();
    Tally& slot = slotOf(name.key);
    if (slot.name.key != name.key) {
        slot.name = name;
        ++m_remembered;
    }
    return slot;
}

void NameTable::forget() {
    for (Tally& slot : m_recent) {
        if (slot.count > 0) m_forgotten.add(slot);
        slot = {};
    }
    m_remembered = 0;
}

void NameTable::writePage() {
    m_putPage.with(std::exchange(m_pageStart, m_count), sql::Blob{m_page}).next();
    m_page.clear();
}

void NameTable::finish() {
    writePage();
    forget();
    struct Ranking {
        /// A heap with the shortest on top.
        std::vector<Tally> longest;
        Tally rest;
        std::size_t restNames = 0;
    };
    std::map<LaneKind, Ranking> rankings;
    const auto rank = [&](const Tally& sum) {
        if (sum.count == 0) return;
        Ranking& ranking = rankings[sum.name.kind];
        std::vector<Tally>& heap = ranking.longest;
        if (heap.size() == mostBreakdownLines) {
            ++ranking.restNames;
            if (sum.total <= heap.front().total) return ranking.rest.add(sum);
            ranking.rest.add(heap.front());
            std::ranges::pop_heap(heap, std::greater{}, &Tally::total);
            heap.pop_back();
        }
        heap.push_back(sum);
        std::ranges::push_heap(heap, std::greater{}, &Tally::total);
    };
    Tally sum;
    m_forgotten.drain([&](const Tally& part) {
        if (part.name.key == sum.name.key) return sum.add(part);
        rank(std::exchange(sum, part));
    });
    rank(sum);

    NameReader names(m_database, 0);
    sql::Query put(m_database, "INSERT INTO timeline_breakdown VALUES (0, ?, ?, ?, ?, ?, ?, ?)");
    const auto write = [&](LaneKind kind, std::string_view name, const Tally& line) {
        put.with(nameOf(kind), name, line.count, line.total, line.least, line.most, line.bytes)
            .next();
    };
    for (auto& [kind, ranking] : rankings) {
        std::ranges::sort(ranking.longest, {},
                          [](const Tally& line) { return line.name.position; });
        for (const Tally& line : ranking.longest) write(kind, names.at(line.name.position), line);
        if (ranking.restNames > 0)
            write(kind, fmt::format("({} other names)", ranking.restNames), ranking.rest);
    }
}

NameReader::NameReader(sqlite3* database, std::int64_t timeline)
    : m_page(database,
             "SELECT position, names FROM timeline_names WHERE timeline = ? AND position "
             "BETWEEN 0 AND ? ORDER BY position DESC LIMIT 1"),
      m_timeline(timeline) {}

std::string_view NameReader::at(std::uint32_t position) {
    const auto isOnPage = [&] {
        return position >= m_first && position - m_first < std::ssize(m_names);
    };
    if (!isOnPage()) {
        m_names.clear();
        if (m_page.with(m_timeline, position).next()) {
            m_first = m_page.integer(0);
            for (Unpacker page(m_page.view(1)); !page.done();) m_names.push_back(page.text());
        }
    }
    if (!isOnPage()) m_page.damaged("a timeline lacks a name");
    return m_names[position - m_first];
}

}  // namespace hone
