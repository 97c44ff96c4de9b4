#include "core/trace/timeline/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/store/database.h"
#include "core/trace/timeline/name_table.h"

namespace hone {
namespace {

/// While it lives, other queries need not take the file's lock one by one.
sql::Query holdSnapshot(sqlite3* database) {
    sql::Query query(database, "SELECT 1 FROM sqlite_master");
    query.next();
    return query;
}

}  // namespace

Timeline::Timeline(std::shared_ptr<sqlite3> database, TimelineSummary summary)
    : m_database(std::move(database)), m_summary(std::move(summary)) {
    if (m_summary.length < 0 || m_summary.length > latestTime)
        throw InputError("the database is damaged: a timeline has an impossible length");
    sql::Query row(m_database.get(),
                   "SELECT kind, process, process_name, name, min(depth, ?), levels, low, high "
                   "FROM timeline_lanes WHERE timeline = ? ORDER BY position");
    for (row.with(deepestLane, m_summary.id); row.next();) {
        m_lanes.push_back({row.word<LaneKind>(0, laneKindNames), static_cast<int>(row.integer(1)),
                           row.text(2), row.text(3), static_cast<int>(row.integer(4)),
                           static_cast<std::uint32_t>(row.integer(5)), row.number(6),
                           row.number(7)});
    }
}

std::vector<BreakdownLine> Timeline::breakdown() const {
    const std::scoped_lock lock(m_mutex);
    std::vector<BreakdownLine> lines;
    std::map<LaneKind, double> totals;
    sql::Query row(m_database.get(),
                   "SELECT kind, name, count, total_ns, min_ns, max_ns, bytes "
                   "FROM timeline_breakdown WHERE timeline = ?");
    for (row.with(m_summary.id); row.next();) {
        lines.push_back({row.word<LaneKind>(0, laneKindNames), row.text(1), row.integer(2),
                         row.integer(3), row.integer(4), row.integer(5),
                         static_cast<std::uint64_t>(row.integer(6))});
        totals[lines.back().kind] += row.number(3);
    }
    for (BreakdownLine& line : lines)
        line.share = static_cast<double>(line.total) / std::max(1.0, totals[line.kind]);
    std::ranges::sort(lines, [](const BreakdownLine& one, const BreakdownLine& other) {
        return std::tie(one.kind, other.total, one.name) <
               std::tie(other.kind, one.total, other.name);
    });
    return lines;
}

std::vector<std::vector<Piece>> Timeline::pieces(std::span<const Track> tracks, int level,
                                                 std::int64_t from, std::int64_t to) const {
    const std::scoped_lock lock(m_mutex);
    const sql::Query snapshot = holdSnapshot(m_database.get());
    sql::Query chunk(m_database.get(),
                     "SELECT start_ns, pieces FROM timeline_chunks WHERE timeline = ? AND lane = ? "
                     "AND depth = ? AND level = ? AND reach_ns >= ? ORDER BY reach_ns, rowid");
    std::vector<std::vector<Piece>> all;
    for (const Track& track : tracks) {
        const Lane& lane = m_lanes.at(track.lane);
        std::vector<Piece>& found = all.emplace_back();
        // The coarsest first, since they are the fewest to move in a merge.
        for (int last = coarsestLevel; last >= level; --last) {
            if ((lane.levels >> last & 1U) == 0) continue;
            const auto before = std::ssize(found);
            chunk.with(m_summary.id, track.lane, track.depth, last, from);
            while (chunk.next() && chunk.integer(0) <= to)
                unpackPieces(chunk.view(1), lane.kind == LaneKind::Counter, level, from, to, found);
            std::ranges::inplace_merge(found, found.begin() + before, {}, &Piece::start);
        }
    }
    return all;
}

void Timeline::forEachEvent(Track track,
                            const std::function<void(std::span<const Piece>)>& visit) const {
    const bool isCounter = m_lanes.at(track.lane).kind == LaneKind::Counter;
    std::unique_lock lock(m_mutex);
    sql::Query chunk(m_database.get(),
                     "SELECT pieces FROM timeline_chunks WHERE timeline = ? AND lane = ? AND "
                     "depth = ?");
    std::vector<Piece> events;
    for (chunk.with(m_summary.id, track.lane, track.depth); chunk.next(); events.clear()) {
        unpackPieces(chunk.view(0), isCounter, 0, 0, INT64_MAX, events);
        // A view goes on drawing during a long export.
        lock.unlock();
        try {
            visit(events);
        } catch (...) {
            lock.lock();
            throw;
        }
        lock.lock();
    }
}

void Timeline::lookUp(std::map<std::uint32_t, std::string>& names) const {
    const std::scoped_lock lock(m_mutex);
    const sql::Query snapshot = holdSnapshot(m_database.get());
    NameReader reader(m_database.get(), m_summary.id);
    for (auto& [position, name] : names) {
        if (position != mixedNames) name = reader.at(position);
    }
}

void Timeline::copyTo(sqlite3* database, std::int64_t id) const {
    const std::scoped_lock lock(m_mutex);
    for (const auto& [table, columns] : {std::pair("timeline_breakdown", 8),
                                         {"timeline_lanes", 10},
                                         {"timeline_chunks", 7},
                                         {"timeline_names", 3}}) {
        sql::Query from(m_database.get(),
                        fmt::format("SELECT * FROM {} WHERE +timeline = ?", table));
        sql::Query to(database,
                      fmt::format("INSERT INTO {} VALUES ({})", table, sql::placeholders(columns)));
        for (from.with(m_summary.id); from.next(); to.next()) {
            to.with(id);
            for (int column = 1; column < columns; ++column)
                to.add(sql::Query::Column{from, column});
        }
    }
}

std::string formatNanoseconds(double nanoseconds) {
    return nanoseconds < 1000 ? fmt::format("{} ns", std::lround(nanoseconds))
                              : formatMilliseconds(nanoseconds / 1e6);
}

std::string describeTotals(const TimelineSummary& summary) {
    if (summary.kernels.count + summary.copies.count == 0) return "No kernels or copies";
    const auto work = [](const WorkTotal& total, const char* one, const char* many) {
        if (total.count == 0) return fmt::format("no {}", many);
        return fmt::format("{} {} in {}", total.count, total.count == 1 ? one : many,
                           formatNanoseconds(static_cast<double>(total.nanoseconds)));
    };
    const auto busy = static_cast<double>(summary.busy);
    const auto idle = static_cast<double>(summary.idle);
    return fmt::format("{}, {}; GPU busy {} ({:.1f}%), idle {}{}",
                       work(summary.kernels, "kernel", "kernels"),
                       work(summary.copies, "copy", "copies"), formatNanoseconds(busy),
                       100 * busy / std::max(1.0, busy + idle), formatNanoseconds(idle),
                       summary.gpus > 1 ? fmt::format(", summed over {} GPUs", summary.gpus) : "");
}

std::string shortName(std::string_view name, std::size_t most) {
    if (name.starts_with("void ")) name.remove_prefix(5);
    if (name.size() <= most) return std::string(name);
    std::size_t kept = std::max<std::size_t>(most, 1) - 1;
    while (kept > 0 && (name[kept] & 0xC0) == 0x80) --kept;
    return std::string(name.substr(0, kept)) + "…";
}

}  // namespace hone
