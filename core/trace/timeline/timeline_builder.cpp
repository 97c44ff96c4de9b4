#include "core/trace/timeline/timeline_builder.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <deque>
#include <optional>
#include <set>

#include "core/base/text.h"
#include "core/schedule/control.h"
#include "core/store/schema/schema.h"
#include "core/trace/timeline/packing.h"

namespace hone {
namespace {

/// Of the work of an import; the rest is sorting and packing.
constexpr double readingShare = 0.8;
/// Beyond it, the oldest are taken never to end.
constexpr std::size_t mostOpenEvents = 4096;
/// In bytes. Each lane has its own copies.
constexpr std::size_t longestLaneName = 2048;
/// Each takes up to 4 KiB at once.
constexpr int mostTracks = 200'000;

std::shared_ptr<sqlite3> emptyTimelineTables() {
    std::shared_ptr<sqlite3> database = openScratch();
    sql::execute(database.get(), sql::timelineTables);
    return database;
}

/// The time in which any of a GPU's events runs, from events in order of start.
struct BusyTime {
    std::int64_t first = -1;
    std::int64_t until = 0;
    std::int64_t busy = 0;

    void add(const Piece& event) {
        if (first < 0) first = event.start;
        busy += std::clamp<std::int64_t>(event.end() - std::max(until, event.start), 0, event.busy);
        until = std::max(until, event.end());
    }
};

/// Spreads a lane's events, in order of start, over its tracks.
class LaneWriter {
public:
    LaneWriter(Lane lane, std::size_t position, sql::Query& putChunk, int& allTracks)
        : m_lane(std::move(lane)),
          m_position(position),
          m_putChunk(putChunk),
          m_allTracks(allTracks) {}

    [[nodiscard]] const Lane& lane() const { return m_lane; }

    void add(const Piece& event) {
        int depth = 0;
        while (depth < std::min(m_lane.depth, deepestLane - 1) && m_freeFrom[depth] > event.start)
            ++depth;
        if (depth == m_lane.depth) addTrack();
        m_freeFrom[depth] = event.end();
        m_tracks[depth].add(event);
    }

    void addSample(std::int64_t time, double value) {
        m_lane.low = m_sample ? std::min(m_lane.low, value) : value;
        m_lane.high = m_sample ? std::max(m_lane.high, value) : value;
        if (m_sample) {
            m_sample->duration = m_sample->busy = time - m_sample->start;
            add(*m_sample);
        }
        m_sample = {.start = time, .low = value, .mean = value, .high = value};
    }

    void finish(sql::Query& putLane) {
        if (m_sample) add(*m_sample);
        for (TrackWriter& track : m_tracks) track.finish();
        putLane
            .with(m_position, nameOf(m_lane.kind), m_lane.process, m_lane.processName, m_lane.name,
                  m_lane.depth, m_lane.levels, m_lane.low, m_lane.high)
            .next();
    }

private:
    void addTrack() {
        if (++m_allTracks > mostTracks)
            throw InputError(fmt::format("its events overlap in more than {} tracks", mostTracks));
        m_freeFrom.push_back(0);
        m_tracks.emplace_back(m_lane.kind == LaneKind::Counter,
                              [this, depth = m_lane.depth++](const Chunk& chunk) {
                                  m_lane.levels |= 1U << chunk.level;
                                  m_putChunk
                                      .with(m_position, depth, chunk.level, chunk.start,
                                            chunk.reach, sql::Blob{chunk.pieces})
                                      .next();
                              });
    }

    Lane m_lane;
    std::size_t m_position;
    sql::Query& m_putChunk;
    int& m_allTracks;
    std::vector<TrackWriter> m_tracks;
    std::vector<std::int64_t> m_freeFrom;
    /// It lasts until the next.
    std::optional<Piece> m_sample;
};

}  // namespace

TimelineBuilder::TimelineBuilder(TimelineProgress progress)
    : m_progress(std::move(progress)),
      m_database(emptyTimelineTables()),
      m_names(m_database.get()) {}

TimelineBuilder::LaneId TimelineBuilder::lane(LaneKind kind, std::string_view process,
                                              std::string_view thread) {
    if (std::max(process.size(), thread.size()) > longestLaneName) {
        throw InputError(fmt::format("a process, thread or counter has a name of over {} bytes",
                                     longestLaneName));
    }
    m_key.assign(1, static_cast<char>(kind));
    packText(m_key, process);
    m_key += thread;
    const auto [found, isNew] = m_laneByKey.try_emplace(m_key, m_drafts.size());
    if (!isNew) return found->second;
    if (m_drafts.size() == mostLanes) {
        throw InputError(
            fmt::format("it has more than {} streams, threads and counters", mostLanes));
    }
    const int number =
        m_processes.try_emplace(std::string(process), m_processes.size()).first->second;
    m_drafts.push_back({{kind, number, std::string(process), std::string(thread)}});
    return found->second;
}

void TimelineBuilder::renameProcess(const std::string& process, std::string_view name) {
    renameThread(process, "", name);
}

void TimelineBuilder::renameThread(const std::string& process, const std::string& thread,
                                   std::string_view name) {
    if (m_renamed.size() < 2 * mostLanes && !trimmed(name).empty())
        m_renamed[{process, thread}] = shortName(trimmed(name), longestLaneName);
}

void TimelineBuilder::add(LaneId lane, std::string_view name, const TraceEvent& event) {
    add(lane, m_names.enter(m_drafts[lane].lane.kind, name), event);
}

void TimelineBuilder::add(LaneId lane, const EventName& name, const TraceEvent& event) {
    if (event.end < event.start) return addUnfinished();
    const bool isBurst = event.launches > 0;
    const auto duration =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(event.end) - event.start);
    const std::int64_t busy = isBurst ? std::max<std::int64_t>(event.busy, 0) : duration;
    const std::int64_t count = isBurst ? event.launches : 1;
    keep({event.start, event.end, busy, event.bytes, count, lane, name.position});
    WorkTotal& total = name.kind == LaneKind::Kernel ? m_summary.kernels
                       : name.kind == LaneKind::Copy ? m_summary.copies
                                                     : m_spans;
    // No other sum is greater than these.
    if (__builtin_add_overflow(total.nanoseconds, busy, &total.nanoseconds) ||
        __builtin_add_overflow(total.count, count, &total.count))
        throw InputError("its durations add up to centuries, so they cannot be right");
    m_names.tally(name, count, busy, event.bytes);
}

void TimelineBuilder::addSample(LaneId lane, std::int64_t time, double value) {
    if (std::isfinite(value))
        keep({time, time, 0, std::bit_cast<std::uint64_t>(value), 1, lane, mixedNames});
}

void TimelineBuilder::keep(const Event& event) {
    m_first = std::min(m_first, event.start);
    m_last = std::max(m_last, event.end);
    if (m_first < -latestTime || m_last > latestTime || m_last - m_first > latestTime)
        throw InputError("its times lie over a century apart, so they cannot be right");
    m_drafts[event.lane].used = true;
    ++m_summary.events;
    m_events.add(event);
}

void TimelineBuilder::addBegin(LaneId thread, LaneId lane, std::string_view name,
                               std::int64_t time) {
    m_edges.add(
        {time, m_edgeCount++, thread, true, lane, m_names.enter(m_drafts[lane].lane.kind, name)});
}

void TimelineBuilder::addEnd(LaneId thread, std::int64_t time) {
    m_edges.add({time, m_edgeCount++, thread, false, thread, {}});
}

void TimelineBuilder::pairEdges() {
    std::map<LaneId, std::deque<Edge>> open;
    std::int64_t pairs = 0;
    m_edges.drain([&](const Edge& edge) {
        std::deque<Edge>& stack = open[edge.thread];
        if (edge.begins) {
            if (stack.size() == mostOpenEvents) stack.pop_front();
            stack.push_back(edge);
        } else if (!stack.empty()) {
            add(stack.back().lane, stack.back().name, {stack.back().time, edge.time});
            stack.pop_back();
            ++pairs;
        }
    });
    m_unfinished += m_edgeCount - 2 * pairs;
}

std::vector<TimelineBuilder::LaneId> TimelineBuilder::arrangeLanes() {
    std::vector<LaneId> order;
    std::set<int> gpus;
    for (LaneId id = 0; id < m_drafts.size(); ++id) {
        if (!m_drafts[id].used) continue;
        Lane& lane = m_drafts[id].lane;
        if (const auto name = m_renamed.find({lane.processName, lane.name});
            name != m_renamed.end())
            lane.name = name->second;
        if (const auto name = m_renamed.find({lane.processName, ""}); name != m_renamed.end())
            lane.processName = name->second;
        if (isGpuWork(lane.kind)) gpus.insert(lane.process);
        order.push_back(id);
    }
    std::ranges::stable_sort(order, [&](LaneId first, LaneId second) {
        const Lane& one = m_drafts[first].lane;
        const Lane& other = m_drafts[second].lane;
        if (gpus.contains(one.process) != gpus.contains(other.process))
            return gpus.contains(one.process);
        // strverscmp puts "stream 7" before "stream 20".
        if (const int sign = strverscmp(one.processName.c_str(), other.processName.c_str()))
            return sign < 0;
        if (one.process != other.process) return one.process < other.process;
        if (one.kind != other.kind) return one.kind < other.kind;
        return strverscmp(one.name.c_str(), other.name.c_str()) < 0;
    });
    return order;
}

void TimelineBuilder::writeLanes() {
    sql::Query putChunk(m_database.get(),
                        "INSERT INTO timeline_chunks VALUES (0, ?, ?, ?, ?, ?, ?)");
    int tracks = 0;
    std::deque<LaneWriter> writers;
    std::vector<LaneWriter*> writerOf(m_drafts.size());
    for (const LaneId id : arrangeLanes())
        writerOf[id] = &writers.emplace_back(m_drafts[id].lane, writers.size(), putChunk, tracks);

    std::vector<BusyTime> gpus(m_processes.size());
    std::int64_t done = 0;
    m_events.drain([&](const Event& event) {
        if (++done % 65'536 == 0) {
            report(std::lerp(readingShare, 1.0,
                             static_cast<double>(done) / static_cast<double>(m_summary.events)));
        }
        LaneWriter& writer = *writerOf[event.lane];
        const std::int64_t start = event.start - m_first;
        if (writer.lane().kind == LaneKind::Counter)
            return writer.addSample(start, std::bit_cast<double>(event.bytes));
        const Piece piece{start,     event.end - event.start, event.count, event.busy, event.bytes,
                          event.name};
        if (isGpuWork(writer.lane().kind)) gpus[writer.lane().process].add(piece);
        writer.add(piece);
    });

    sql::Query putLane(m_database.get(),
                       "INSERT INTO timeline_lanes VALUES (0, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (LaneWriter& writer : writers) writer.finish(putLane);
    for (const BusyTime& gpu : gpus) {
        if (gpu.first < 0) continue;
        ++m_summary.gpus;
        if (__builtin_add_overflow(m_summary.busy, gpu.busy, &m_summary.busy) ||
            __builtin_add_overflow(m_summary.idle, gpu.until - gpu.first - gpu.busy,
                                   &m_summary.idle))
            throw InputError("its GPUs' times add up to centuries, so they cannot be right");
    }
}

void TimelineBuilder::reportReading(double share) const {
    report(share * readingShare);
}

void TimelineBuilder::report(double share) const {
    if (m_progress && !m_progress(share)) throw Stopped();
}

std::shared_ptr<const Timeline> TimelineBuilder::finish(std::string origin, std::string format) {
    pairEdges();
    if (m_unfinished > 0) {
        note(fmt::format("{} {} left out for want of a start or an end", m_unfinished,
                         m_unfinished == 1 ? "event is" : "events are"));
    }
    report(readingShare);
    m_names.finish();
    writeLanes();
    m_summary.origin = std::move(origin);
    m_summary.format = std::move(format);
    if (m_summary.events > 0) {
        m_summary.zero = m_first;
        m_summary.length = m_last - m_first;
    }
    return std::make_shared<Timeline>(m_database, m_summary);
}

}  // namespace hone
