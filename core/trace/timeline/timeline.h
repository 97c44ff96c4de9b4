#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "core/trace/timeline/pieces.h"
#include "core/trace/timeline/timeline_summary.h"

struct sqlite3;

namespace hone {

/// A fill counts as a copy. A span is any other stretch of time, such as a call on the host.
enum class LaneKind : std::uint8_t { Kernel, Copy, Span, Counter };
inline constexpr std::array<std::string_view, 4> laneKindNames{"kernel", "copy", "span", "counter"};

inline std::string_view nameOf(LaneKind kind) {
    return laneKindNames.at(static_cast<std::size_t>(kind));
}

inline bool isGpuWork(LaneKind kind) {
    return kind == LaneKind::Kernel || kind == LaneKind::Copy;
}

/// Deeper events overlap in the last track.
inline constexpr int deepestLane = 64;

/// The events of one kind on a stream or a thread, or the samples of one counter.
struct Lane {
    LaneKind kind = LaneKind::Span;
    /// Equal for the lanes of one GPU or process.
    int process = 0;
    std::string processName;
    std::string name;
    /// Its number of tracks. An event takes the first that is free.
    int depth = 0;
    /// A bit for each level that has chunks.
    std::uint32_t levels = 0;
    /// Of a counter's values.
    double low = 0;
    double high = 0;
};

struct Track {
    int lane = 0;
    int depth = 0;
};

/// All events of one kind and name. Times are in nanoseconds.
struct BreakdownLine {
    LaneKind kind = LaneKind::Kernel;
    std::string name;
    std::int64_t count = 0;
    std::int64_t total = 0;
    std::int64_t least = 0;
    std::int64_t most = 0;
    std::uint64_t bytes = 0;
    /// Of the time of its kind, from 0 to 1.
    double share = 0;

    [[nodiscard]] double mean() const {
        return static_cast<double>(total) / static_cast<double>(count);
    }
};

/// Reads one timeline from its tables, from any thread.
class Timeline {
public:
    Timeline(std::shared_ptr<sqlite3> database, TimelineSummary summary);

    [[nodiscard]] const TimelineSummary& summary() const { return m_summary; }
    /// Those of GPUs first.
    [[nodiscard]] const std::vector<Lane>& lanes() const { return m_lanes; }
    /// By kind, and then the longest first.
    [[nodiscard]] std::vector<BreakdownLine> breakdown() const;

    /// For each track, the pieces of a level that touch a stretch of time, in order of start.
    [[nodiscard]] std::vector<std::vector<Piece>> pieces(std::span<const Track> tracks, int level,
                                                         std::int64_t from, std::int64_t to) const;
    /// All events of a track, a few at a time and in no particular order.
    void forEachEvent(Track track, const std::function<void(std::span<const Piece>)>& visit) const;
    /// Fills in the name of each position.
    void lookUp(std::map<std::uint32_t, std::string>& names) const;

    /// Copies all its rows but the summary to the timeline `id` of another database.
    void copyTo(sqlite3* database, std::int64_t id) const;

private:
    std::shared_ptr<sqlite3> m_database;
    TimelineSummary m_summary;
    std::vector<Lane> m_lanes;

    mutable std::mutex m_mutex;
};

/// "850 ns", "12.35 us", "1.204 ms".
std::string formatNanoseconds(double nanoseconds);
/// "60 kernels in 307.2 us, 1 copy in 2.240 us; GPU busy 309.4 us (7.9%), idle 3.598 ms"
std::string describeTotals(const TimelineSummary& summary);
/// At most so many bytes, with "…" in place of the rest and without a leading "void ".
std::string shortName(std::string_view name, std::size_t most);

}  // namespace hone
