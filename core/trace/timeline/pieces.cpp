#include "core/trace/timeline/pieces.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/trace/timeline/packing.h"

namespace hone {
namespace {

/// Two chunks fill a page of the database, and little is unpacked beyond the edges of a view.
constexpr std::size_t chunkBytes = 1940;

/// Whether `level` makes one piece of the two.
bool mergesAt(int level, const Piece& first, const Piece& second) {
    const int cellBits = 2 * level;
    return first.start >> cellBits == second.start >> cellBits &&
           (second.duration >> cellBits == 0 || second.start < first.end());
}

}  // namespace

void Piece::absorb(const Piece& later) {
    duration = std::max(end(), later.end()) - start;
    // The sums of a damaged database could overflow.
    count += std::min(later.count, INT64_MAX - count);
    busy += std::min(later.busy, INT64_MAX - busy);
    bytes += later.bytes;
    if (name != later.name) name = mixedNames;
    low = std::min(low, later.low);
    high = std::max(high, later.high);
    if (mean != later.mean && busy > 0)
        mean += (later.mean - mean) * (static_cast<double>(later.busy) / static_cast<double>(busy));
}

int levelFor(double nanoseconds) {
    return nanoseconds >= 1 ? std::min(std::ilogb(nanoseconds) / 2, coarsestLevel) : 0;
}

void unpackPieces(std::string_view bytes, bool isCounter, int level, std::int64_t from,
                  std::int64_t to, std::vector<Piece>& pieces) {
    const auto upTo = [](std::int64_t most, std::uint64_t number) {
        if (std::cmp_greater(number, most))
            throw InputError("the database is damaged: a timeline's events cannot be read");
        return static_cast<std::int64_t>(number);
    };
    std::int64_t start = 0;
    for (Unpacker packed(bytes); !packed.done();) {
        Piece piece;
        piece.firstLevel = static_cast<int>(upTo(coarsestLevel, packed.number()));
        piece.start = start += upTo(latestTime - start, packed.number());
        piece.duration = upTo(latestTime - start, packed.number());
        piece.count = upTo(INT64_MAX, packed.number());
        piece.busy = upTo(INT64_MAX, piece.duration - packed.number());
        if (isCounter) {
            piece.mean = packed.real();
            piece.low = piece.firstLevel > 0 ? packed.real() : piece.mean;
            piece.high = piece.firstLevel > 0 ? packed.real() : piece.mean;
        } else {
            piece.name = static_cast<std::uint32_t>(packed.number() - 1);
            piece.bytes = packed.number();
        }
        if (piece.start > to) return;
        if (piece.firstLevel <= level && piece.end() >= from) pieces.push_back(piece);
    }
}

void TrackWriter::add(const Piece& event) {
    // The event starts a new cell at each level up to that of the highest bit that has changed.
    const std::uint64_t changed = event.start ^ std::exchange(m_lastStart, event.start);
    closeBelow(static_cast<int>(std::bit_width(changed >> 1)) / 2);
    offer(event, 0);
}

void TrackWriter::closeBelow(int end) {
    for (int level = 0; (level = std::countr_zero(m_waiting)) < end;) {
        m_waiting &= m_waiting - 1;
        // At a level where nothing waits, it would only pass through.
        offer(m_levels[level].waiting, std::min(std::countr_zero(m_waiting), end));
    }
}

void TrackWriter::offer(Piece piece, int from) {
    for (int level = from;; ++level) {
        if (std::cmp_greater_equal(level, m_levels.size())) m_levels.resize(level + 1);
        if (level == coarsestLevel) return keep(piece, level);
        Piece& waiting = m_levels[level].waiting;
        if ((m_waiting >> level & 1U) == 0) {
            m_waiting |= 1U << level;
            waiting = piece;
            return;
        }
        if (mergesAt(level + 1, waiting, piece)) {
            if (waiting.firstLevel <= level) keep(waiting, level);
            keep(piece, level);
            waiting.absorb(piece);
            waiting.firstLevel = level + 1;
            return;
        }
        std::swap(waiting, piece);
    }
}

void TrackWriter::keep(const Piece& piece, int level) {
    Chunk& chunk = m_levels[level].chunk;
    std::int64_t& lastStart = m_levels[level].lastStart;
    std::string& bytes = chunk.pieces;
    if (bytes.size() >= chunkBytes) {
        m_write(chunk);
        bytes.clear();
    }
    if (bytes.empty()) {
        chunk.level = level;
        chunk.start = piece.start;
        lastStart = 0;
    }
    chunk.reach = std::max(chunk.reach, piece.end());
    Packer packer;
    packer.number(piece.firstLevel);
    packer.number(piece.start - std::exchange(lastStart, piece.start));
    packer.number(piece.duration);
    packer.number(piece.count);
    packer.number(piece.duration - piece.busy);
    if (m_isCounter) {
        packer.real(piece.mean);
        if (piece.firstLevel > 0) {
            packer.real(piece.low);
            packer.real(piece.high);
        }
    } else {
        packer.number(piece.name + 1U);
        packer.number(piece.bytes);
    }
    bytes += packer.bytes();
}

void TrackWriter::finish() {
    closeBelow(coarsestLevel);
    for (const Level& level : m_levels) {
        if (!level.chunk.pieces.empty()) m_write(level.chunk);
    }
    m_levels = std::vector<Level>();
}

}  // namespace hone
