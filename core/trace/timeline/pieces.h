#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

/// Levels of detail. Level 0 has the events. Each further level merges the short pieces of the one
/// before that start in the same cell of 4^level ns, so a view at any zoom needs about one piece a
/// pixel. A piece is stored once, under the last level that has it, and knows the first: there are
/// fewer than twice as many pieces as events, however these are spread.
namespace hone {

/// Times lie within this many nanoseconds of their clock's zero: until 2116 for Unix time.
inline constexpr std::int64_t latestTime = (std::int64_t{1} << 62) - 1;
inline constexpr int coarsestLevel = 31;
inline constexpr std::uint32_t mixedNames = UINT32_MAX;

/// An event, or neighbouring events as one. Times are nanoseconds from the timeline's zero.
struct Piece {
    std::int64_t start = 0;
    std::int64_t duration = 0;
    /// Of events; a burst counts its launches.
    std::int64_t count = 1;
    /// The time in those, without the gaps between them.
    std::int64_t busy = 0;
    std::uint64_t bytes = 0;
    /// A position among the timeline's names.
    std::uint32_t name = mixedNames;
    int firstLevel = 0;
    /// Of a counter, whose samples each last until the next.
    double low = 0;
    double mean = 0;
    double high = 0;

    [[nodiscard]] std::int64_t end() const { return start + duration; }
    /// Takes in a piece that starts no earlier.
    void absorb(const Piece& later);
};

/// The coarsest level whose cells are no longer than this.
int levelFor(double nanoseconds);

/// Consecutive pieces of one track with the same last level.
struct Chunk {
    int level = 0;
    std::int64_t start = 0;
    /// The latest end in it and in the chunks before it.
    std::int64_t reach = 0;
    std::string pieces;
};

/// Appends the pieces of a chunk that exist at `level` and touch the time from `from` to `to`.
/// Throws InputError for what a TrackWriter cannot have written.
void unpackPieces(std::string_view bytes, bool isCounter, int level, std::int64_t from,
                  std::int64_t to, std::vector<Piece>& pieces);

/// Makes the chunks of all levels from one track's events, which must come in order of start.
class TrackWriter {
public:
    TrackWriter(bool isCounter, std::function<void(const Chunk&)> write)
        : m_isCounter(isCounter), m_write(std::move(write)) {}

    void add(const Piece& event);
    void finish();

private:
    struct Level {
        /// The last piece of this level, which the next level may yet merge with more.
        Piece waiting;
        Chunk chunk;
        std::int64_t lastStart = 0;
    };

    /// Moves up the waiting pieces of the levels below `end`, with which nothing more can merge.
    void closeBelow(int end);
    void offer(Piece piece, int from);
    void keep(const Piece& piece, int level);

    bool m_isCounter;
    std::function<void(const Chunk&)> m_write;
    std::vector<Level> m_levels;
    /// A bit for each level that has a waiting piece.
    std::uint32_t m_waiting = 0;
    std::int64_t m_lastStart = 0;
};

}  // namespace hone
