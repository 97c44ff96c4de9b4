#pragma once

#include <unordered_map>

#include "core/trace/timeline/name_table.h"

namespace hone {

inline constexpr std::size_t mostLanes = 20'000;

/// In nanoseconds, by the trace's own clock.
struct TraceEvent {
    std::int64_t start = 0;
    std::int64_t end = 0;
    std::uint64_t bytes = 0;
    /// Of a burst: its launches, and the time in them. 0 for a single event.
    std::int64_t launches = 0;
    std::int64_t busy = 0;
};

/// Makes a timeline in scratch space from events in any order, in memory that doesn't grow with
/// their number. What it refuses is an InputError without a location.
class TimelineBuilder {
public:
    using LaneId = std::uint32_t;

    explicit TimelineBuilder(TimelineProgress progress = {});

    /// `process` and `thread` identify it, and name it unless they are renamed. The kernels and
    /// copies of one process are those of one GPU.
    LaneId lane(LaneKind kind, std::string_view process, std::string_view thread);
    void renameProcess(const std::string& process, std::string_view name);
    void renameThread(const std::string& process, const std::string& thread, std::string_view name);

    /// One that ends before it starts is left out, with a note.
    void add(LaneId lane, std::string_view name, const TraceEvent& event);
    /// The same in two steps, which is quicker where a name recurs on lanes of one kind.
    EventName enter(LaneKind kind, std::string_view name) { return m_names.enter(kind, name); }
    void add(LaneId lane, const EventName& name, const TraceEvent& event);
    void addSample(LaneId lane, std::int64_t time, double value);
    /// An end closes the latest open event that has the same `thread`.
    void addBegin(LaneId thread, LaneId lane, std::string_view name, std::int64_t time);
    void addEnd(LaneId thread, std::int64_t time);
    void addUnfinished() { ++m_unfinished; }

    void note(std::string text) { m_summary.notes.push_back(std::move(text)); }
    /// The share of the input that has been read. Throws Stopped if the user has had enough.
    void reportReading(double share) const;

    std::shared_ptr<const Timeline> finish(std::string origin, std::string format);

private:
    struct Event {
        std::int64_t start;
        std::int64_t end;
        std::int64_t busy;
        /// For a sample, the bits of its value.
        std::uint64_t bytes;
        std::int64_t count;
        LaneId lane;
        std::uint32_t name;

        /// An enclosing event comes first, and so lies above.
        bool operator<(const Event& other) const {
            return std::tie(start, other.end, name) < std::tie(other.start, end, other.name);
        }
    };
    struct Edge {
        std::int64_t time;
        /// In the input, which settles ties.
        std::int64_t order;
        LaneId thread;
        bool begins;
        LaneId lane;
        EventName name;

        bool operator<(const Edge& other) const {
            return std::tie(time, order) < std::tie(other.time, other.order);
        }
    };
    struct Draft {
        Lane lane;
        bool used = false;
    };

    void keep(const Event& event);
    void pairEdges();
    /// The lanes that have events, named and in the order in which they are shown.
    std::vector<LaneId> arrangeLanes();
    void writeLanes();
    void report(double share) const;

    TimelineProgress m_progress;
    std::shared_ptr<sqlite3> m_database;
    NameTable m_names;
    ExternalSort<Event> m_events;
    ExternalSort<Edge> m_edges;
    std::int64_t m_edgeCount = 0;
    std::int64_t m_unfinished = 0;
    std::vector<Draft> m_drafts;
    std::unordered_map<std::string, LaneId> m_laneByKey;
    std::string m_key;
    std::map<std::string, int> m_processes;
    /// By process and thread; the thread is empty for a process's own name.
    std::map<std::pair<std::string, std::string>, std::string> m_renamed;
    TimelineSummary m_summary;
    WorkTotal m_spans;
    std::int64_t m_first = latestTime;
    std::int64_t m_last = -latestTime;
};

}  // namespace hone
