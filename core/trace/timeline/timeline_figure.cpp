#include "core/trace/timeline/timeline_figure.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/text.h"

namespace hone {
namespace {

/// In pixels. Narrower pieces merge with those that start in the same bar.
constexpr double narrowestAlone = 3;
constexpr double barWidth = 6;
constexpr double narrowestWithText = 48;
constexpr std::size_t mostTexts = 160;
constexpr std::size_t mostPinned = 4;

bool isPowerLane(const Lane& lane) {
    if (lane.kind != LaneKind::Counter) return false;
    const std::string name = lowerCase(lane.name);
    return name.find("power") != std::string::npos || name.find("watt") != std::string::npos;
}

/// Which tracks are in view, from the top. A pinned track, one of power, takes several rows.
struct TrackLayout {
    std::vector<Track> tracks;
    int scrolling = 0;
    int pinnedHeight = 0;
    int rows = 0;
    int lastFirstRow = 0;

    TrackLayout(const Timeline& timeline, const Viewport& viewport, const TimelineLook& look) {
        std::vector<Track> pinned;
        for (int position = 0; const Lane& lane : timeline.lanes()) {
            auto& list = pinned.size() < mostPinned && isPowerLane(lane) ? pinned : tracks;
            for (int depth = 0; depth < lane.depth; ++depth) list.push_back({position, depth});
            ++position;
        }
        constexpr int rowsOfMargins = 3;
        const int room = std::max(4, viewport.height / look.rowHeight - rowsOfMargins);
        const int count = static_cast<int>(tracks.size());
        const int powers = static_cast<int>(pinned.size());
        if (powers > 0)
            pinnedHeight = std::max({2, room / 4 / powers, (room * 2 / 3 - count) / powers});
        scrolling = std::min(count, std::max(1, room - powers * pinnedHeight));
        rows = std::max(scrolling + powers * pinnedHeight, powers > 0 ? 0 : room / 2);
        lastFirstRow = count - scrolling;
        tracks.erase(tracks.begin(), tracks.begin() + std::clamp(look.firstRow, 0, lastFirstRow));
        tracks.resize(scrolling);
        tracks.insert(tracks.end(), pinned.begin(), pinned.end());
    }

    /// Its lowest and its highest row. Row 0 is at the bottom.
    [[nodiscard]] std::pair<int, int> rowsOf(int track) const {
        if (track < scrolling) return {rows - 1 - track, rows - 1 - track};
        const int lowest = (static_cast<int>(tracks.size()) - 1 - track) * pinnedHeight;
        return {lowest, lowest + pinnedHeight - 1};
    }
};

std::string laneTitle(const Lane& lane) {
    std::string title = shortName(lane.processName, 14) + " ·";
    if (!lane.name.empty()) title += " " + shortName(lane.name, 22);
    if (lane.kind == LaneKind::Kernel && lane.name.empty()) title += " kernels";
    if (lane.kind == LaneKind::Copy) title += " copies";
    return title;
}

/// The bars lie on a grid in time, so that they keep their shape during a pan.
void mergeIntoBars(std::vector<Piece>& pieces, double pixel) {
    const auto bar = std::max<std::int64_t>(1, std::llround(barWidth * pixel));
    std::size_t kept = 0;
    std::int64_t openBar = -1;
    for (const Piece& piece : pieces) {
        const bool narrow = static_cast<double>(piece.duration) < narrowestAlone * pixel;
        const std::int64_t own = narrow ? piece.start / bar : -1;
        if (narrow && own == openBar) {
            pieces[kept - 1].absorb(piece);
            pieces[kept - 1].firstLevel = coarsestLevel;
        } else {
            pieces[kept++] = piece;
        }
        openBar = own;
    }
    pieces.resize(kept);
}

Scale millisecondsOf(const Piece& piece) {
    return {static_cast<double>(piece.start) / 1e6, static_cast<double>(piece.end()) / 1e6};
}

std::string eventTooltip(const Piece& piece, LaneKind kind, std::string_view name) {
    std::string text = shortName(name, 160);
    if (!text.empty()) text += '\n';
    if (piece.count > 1) {
        const bool isBurst = piece.firstLevel == 0;
        text += std::to_string(piece.count);
        text += isBurst                    ? " launches, "
                : kind == LaneKind::Kernel ? " kernels, "
                : kind == LaneKind::Copy   ? " copies, "
                                           : " spans, ";
    }
    text += formatNanoseconds(static_cast<double>(piece.busy));
    if (piece.busy != piece.duration)
        text += " within " + formatNanoseconds(static_cast<double>(piece.duration));
    if (piece.bytes > 0) text += "\n" + formatBytes(piece.bytes);
    if (piece.bytes > 0 && piece.busy > 0) {
        text += fmt::format(" at {:.4g} GB/s",
                            static_cast<double>(piece.bytes) / static_cast<double>(piece.busy));
    }
    return text;
}

class TrackPainter {
public:
    TrackPainter(const Timeline& timeline, const std::vector<std::vector<Piece>>& tracks,
                 const Scale& time, double pixel, const TimelineLook& look)
        : m_time(time), m_pixel(pixel), m_look(look) {
        std::vector<double> widths;
        for (const std::vector<Piece>& pieces : tracks) {
            for (const Piece& piece : pieces) {
                m_names.try_emplace(piece.name);
                if (widthOf(piece) >= narrowestWithText) widths.push_back(widthOf(piece));
            }
        }
        timeline.lookUp(m_names);
        // Text is slow to draw, so only the widest have it.
        if (widths.size() > mostTexts) {
            std::ranges::nth_element(widths, widths.begin() + mostTexts, std::greater{});
            m_widthForText = widths[mostTexts] + 0.01;
        }
    }

    void addEvents(const Lane& lane, std::span<const Piece> pieces, const Scale& row) {
        constexpr double leastHeight = 0.3;
        for (const Piece& piece : pieces) {
            const std::string& name = m_names[piece.name];
            const bool hasText = widthOf(piece) >= m_widthForText && piece.firstLevel == 0;
            const double busy =
                piece.busy >= piece.duration || hasText
                    ? 1
                    : static_cast<double>(piece.busy) / static_cast<double>(piece.duration);
            Box box{
                {millisecondsOf(piece), {row.low, row.valueAt(std::lerp(leastHeight, 1.0, busy))}},
                eventTooltip(piece, lane.kind, name)};
            const double letterWidth = 0.4 * m_look.rowHeight;
            if (hasText)
                box.text =
                    shortName(name, static_cast<std::size_t>(widthOf(piece) / letterWidth) - 1);
            const bool chosen = piece.name != mixedNames && name == m_look.highlighted;
            m_series.at(chosen ? std::size_t{Chosen} : static_cast<std::size_t>(lane.kind))
                .boxes.push_back(std::move(box));
        }
    }

    void addSamples(const Lane& lane, std::span<const Piece> pieces, const Scale& rows) {
        const Scale values{std::min(0.0, lane.low),
                           lane.high > lane.low || lane.high > 0 ? lane.high : 1};
        const auto heightOf = [&](double value) { return rows.valueAt(values.fraction(value)); };
        for (const Piece& piece : pieces) {
            std::string tooltip = fmt::format("{}: {:.5g}", lane.name, piece.mean);
            if (piece.high > piece.low) {
                tooltip += fmt::format(" on average, from {:.5g} to {:.5g}", piece.low, piece.high);
                m_series[Peaks].boxes.push_back(
                    {{millisecondsOf(piece), {heightOf(piece.mean), heightOf(piece.high)}},
                     tooltip});
            }
            m_series[isPowerLane(lane) ? Power : Counters].boxes.push_back(
                {{millisecondsOf(piece), {rows.low, heightOf(piece.mean)}}, std::move(tooltip)});
        }
    }

    std::vector<Series> takeSeries() {
        return {std::move_iterator(m_series.begin()), std::move_iterator(m_series.end())};
    }

private:
    /// After those of the kinds of events.
    enum Place : std::uint8_t { Peaks = 3, Counters, Power, Chosen };

    /// Of what is in view, in pixels.
    [[nodiscard]] double widthOf(const Piece& piece) const {
        const Scale time = millisecondsOf(piece);
        return (std::min(time.high, m_time.high) - std::max(time.low, m_time.low)) * 1e6 / m_pixel;
    }

    Scale m_time;
    double m_pixel;
    const TimelineLook& m_look;
    double m_widthForText = narrowestWithText;
    std::map<std::uint32_t, std::string> m_names;
    std::array<Series, 7> m_series{{{"Kernels", Series::Shape::Area, Tone::Plain},
                                    {"Copies", Series::Shape::Area, Tone::Second},
                                    {"Spans", Series::Shape::Area, Tone::Muted},
                                    {"", Series::Shape::Area, Tone::Muted},
                                    {"", Series::Shape::Area, Tone::Fifth},
                                    {"", Series::Shape::Area, Tone::Third},
                                    {"", Series::Shape::Area, Tone::Best}}};
};

}  // namespace

Scale wholeTime(const Timeline& timeline) {
    const double length = std::max(100.0, static_cast<double>(timeline.summary().length)) / 1e6;
    return {-0.005 * length, 1.005 * length};
}

int lastFirstRow(const Timeline& timeline, const Viewport& viewport, const TimelineLook& look) {
    return TrackLayout(timeline, viewport, look).lastFirstRow;
}

Figure traceFigure(const Timeline& timeline, const Viewport& viewport, const TimelineLook& look) {
    if (timeline.lanes().empty())
        return {.emptyText =
                    "Kernels, copies and power appear here once a device has run something."};
    const TrackLayout layout(timeline, viewport, look);
    const Scale time = viewport.zoom ? viewport.zoom->x : wholeTime(timeline);
    Figure figure{.x = {"Time", "ms"}, .region = {time, categoryScale(layout.rows)}};
    figure.y.categories.resize(layout.rows);

    const auto length = static_cast<double>(timeline.summary().length);
    const auto nanosecondsAt = [&](double milliseconds) {
        return std::llround(std::clamp(milliseconds * 1e6, -1.0, length + 1));
    };
    // The titles of the lanes take the rest.
    const int width = std::max(viewport.width / 2, viewport.width - 11 * look.rowHeight) + 1;
    const double pixel = std::clamp((time.high - time.low) * 1e6 / width, 1e-6, length + 1);
    auto tracks = timeline.pieces(layout.tracks, levelFor(narrowestAlone * pixel),
                                  nanosecondsAt(time.low), nanosecondsAt(time.high));
    for (std::vector<Piece>& pieces : tracks) mergeIntoBars(pieces, pixel);

    TrackPainter painter(timeline, tracks, time, pixel, look);
    for (int at = 0; const Track& track : layout.tracks) {
        const Lane& lane = timeline.lanes()[track.lane];
        const auto [lowest, highest] = layout.rowsOf(at);
        const Scale rows{lowest - 0.48, highest + 0.48};
        if (track.depth == 0 || at == 0)
            figure.y.categories[(lowest + highest) / 2] = laneTitle(lane);
        if (highest > lowest) figure.y.categories[highest] = fmt::format("up to {:.4g}", lane.high);
        if (lane.kind == LaneKind::Counter) {
            painter.addSamples(lane, tracks[at], {rows.low, rows.high - 0.15});
        } else {
            painter.addEvents(lane, tracks[at], rows);
        }
        ++at;
    }
    figure.series = painter.takeSeries();
    return figure;
}

}  // namespace hone
