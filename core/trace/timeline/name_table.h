#pragma once

#include "core/base/hash.h"
#include "core/trace/timeline/external_sort.h"
#include "core/trace/timeline/timeline.h"

namespace hone {

/// For each kind. The names beyond them, with the least time, share one line.
inline constexpr std::size_t mostBreakdownLines = 50'000;

struct EventName {
    /// Of the text and the kind.
    Hash key;
    std::uint32_t position = 0;
    LaneKind kind = LaneKind::Span;
};

/// Stores the names of timeline 0 and sums up the time of each, in bounded memory: NVTX ranges
/// often each have a name of their own. It remembers only recent names, so a name may get several
/// positions, whose sums meet again by their keys.
class NameTable {
public:
    explicit NameTable(sqlite3* database);

    EventName enter(LaneKind kind, std::string_view text);
    /// `count` launches took `nanoseconds` together.
    void tally(const EventName& name, std::int64_t count, std::int64_t nanoseconds,
               std::uint64_t bytes);
    /// Stores the breakdown.
    void finish();

private:
    struct Tally {
        EventName name;
        std::int64_t count = 0;
        std::int64_t total = 0;
        std::int64_t least = INT64_MAX;
        std::int64_t most = 0;
        std::uint64_t bytes = 0;

        void add(const Tally& other);
        bool operator<(const Tally& other) const {
            return std::tie(name.key.high, name.key.low) <
                   std::tie(other.name.key.high, other.name.key.low);
        }
    };

    /// Where that key is, or else the free slot for it.
    Tally& slotOf(const Hash& key);
    Tally& remember(const EventName& name);
    void forget();
    void writePage();

    sqlite3* m_database;
    sql::Query m_putPage;
    std::string m_page;
    std::uint32_t m_pageStart = 0;
    std::uint32_t m_count = 0;
    /// A hash table with open addressing. A free slot has a key of zeros.
    std::vector<Tally> m_recent;
    std::size_t m_remembered = 0;
    ExternalSort<Tally> m_forgotten;
};

/// Finds names by position; quickest in rising order.
class NameReader {
public:
    NameReader(sqlite3* database, std::int64_t timeline);

    /// Valid until the next call.
    std::string_view at(std::uint32_t position);

private:
    sql::Query m_page;
    std::int64_t m_timeline;
    std::int64_t m_first = 0;
    std::vector<std::string_view> m_names;
};

}  // namespace hone
