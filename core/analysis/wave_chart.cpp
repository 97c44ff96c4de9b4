#include "core/analysis/wave_chart.h"

#include <fmt/core.h>

#include <deque>
#include <unordered_map>
#include <utility>

#include "core/analysis/curves.h"
#include "core/profile/instruction_class.h"

namespace hone {
namespace {

constexpr std::array<Tone, waveStateNames.size()> stateTones{Tone::Muted, Tone::Muted, Tone::Plain,
                                                             Tone::Best, Tone::Second};

auto slotOf(const Wave& wave) {
    return std::tuple(wave.engine, wave.computeUnit, wave.simd, wave.slot);
}

Scale spanOf(std::int64_t from, std::int64_t cycles) {
    return {static_cast<double>(from), static_cast<double>(from + cycles)};
}

/// With the one that was under way as it began.
std::span<const Execution> executionsIn(const Wave& wave, const Scale& span) {
    auto first = std::ranges::upper_bound(wave.executions, span.low, {}, &Execution::time);
    if (first != wave.executions.begin()) --first;
    return {first, std::ranges::upper_bound(first, wave.executions.end(), span.high, {},
                                            &Execution::time)};
}

/// By instruction, its executions that nothing has waited for yet.
using Outstanding = std::unordered_map<std::uint32_t, std::deque<std::size_t>>;

/// A wait in a loop may be for other operations on each turn: those with the oldest among them.
std::span<const std::uint32_t> operationsDue(std::span<const Wait* const> turns,
                                             const Outstanding& outstanding) {
    std::span<const std::uint32_t> due;
    std::size_t oldest = SIZE_MAX;
    for (const Wait* wait : turns) {
        const auto isIssued = [&](std::uint32_t operation) {
            return std::ssize(outstanding.at(operation)) >=
                   std::ranges::count(wait->awaited, operation);
        };
        if (!std::ranges::all_of(wait->awaited, isIssued)) continue;
        for (const std::uint32_t operation : wait->awaited) {
            if (outstanding.at(operation).front() >= oldest) continue;
            oldest = outstanding.at(operation).front();
            due = wait->awaited;
        }
    }
    return due;
}

}  // namespace

/// Turns waves into the series of one view.
class WaveChart::Painter {
public:
    Painter(const Listing& listing, const Scale& span, int pixels, bool showsInstructions,
            const RowSet& selected)
        : m_listing(listing),
          m_span(span),
          m_pixel((span.high - span.low) / pixels),
          m_showsInstructions(showsInstructions),
          m_selected(selected) {
        for (std::size_t state = 0; state < m_states.size(); ++state) {
            m_states.at(state) = {std::string(waveStateNames.at(state)), Series::Shape::Area,
                                  stateTones.at(state)};
        }
    }

    void paint(const PlacedWave& placed, bool withLinks) {
        m_lane = static_cast<double>(placed.lane);
        paintStates(placed);
        paintExecutions(*placed.wave);
        if (withLinks) paintLinks(placed);
    }

    std::vector<Series> take() {
        std::vector<Series> series(std::move_iterator(m_states.begin() + 1),
                                   std::move_iterator(m_states.end()));
        for (Series* each : {&m_instructions, &m_marked, &m_links}) {
            if (!each->boxes.empty() || !each->segments.empty()) series.push_back(std::move(*each));
        }
        return series;
    }

private:
    static constexpr double foot = -0.44;
    static constexpr double shoulder = 0.24;
    static constexpr double top = 0.46;

    /// States too short to see are pooled, and the pool takes the one that lasted longest.
    void paintStates(const PlacedWave& placed) {
        const std::vector<std::int64_t>& starts = placed.stateStarts;
        const std::vector<WaveStretch>& states = placed.wave->states;
        const double visible = 2 * m_pixel;
        const Scale band{m_lane + foot, m_lane + (m_showsInstructions ? foot + 0.2 : shoulder)};
        std::size_t at = std::max<std::ptrdiff_t>(
            0, std::ranges::upper_bound(starts, m_span.low, {},
                                        [](auto time) { return static_cast<double>(time); }) -
                   starts.begin() - 1);
        std::optional<std::size_t> previous;
        while (at < states.size() && static_cast<double>(starts[at]) <= m_span.high) {
            const std::size_t first = at;
            std::array<std::int64_t, waveStateNames.size()> cycles{};
            std::int64_t pooled = 0;
            do {
                cycles.at(static_cast<std::size_t>(states[at].state)) += states[at].cycles;
                pooled += states[at++].cycles;
            } while (at < states.size() &&
                     static_cast<double>(std::max(pooled, states[at].cycles)) < visible);
            const std::size_t state = std::ranges::max_element(cycles) - cycles.begin();
            const Scale time = spanOf(starts[first], pooled);
            std::vector<Box>& boxes = m_states.at(state).boxes;
            const bool extends = std::exchange(previous, state) == state;
            if (extends) {
                boxes.back().area.x.high = time.high;
            } else {
                boxes.push_back({{time, band}});
            }
            boxes.back().tooltip = extends || at - first > 1
                                       ? fmt::format("mostly {}", waveStateNames.at(state))
                                       : describeState(*placed.wave, state, time);
        }
    }

    [[nodiscard]] std::string describeState(const Wave& wave, std::size_t state,
                                            const Scale& time) const {
        std::string text =
            fmt::format("{} for {:.0f} cycles", waveStateNames.at(state), time.high - time.low);
        const double middle = (time.low + time.high) / 2;
        const auto running = executionsIn(wave, {middle, middle});
        if (state >= static_cast<std::size_t>(WaveState::Waiting) && !running.empty())
            text += "\n" + textOf(running.front());
        return text;
    }

    [[nodiscard]] const std::string& textOf(const Execution& execution) const {
        return m_listing.instructions.at(execution.instruction).text;
    }

    void paintExecutions(const Wave& wave) {
        if (!m_showsInstructions && m_selected.empty()) return;
        double reached = -std::numeric_limits<double>::infinity();
        for (const Execution& execution : executionsIn(wave, m_span)) {
            const bool isSelected = m_selected.contains(execution.instruction);
            const Scale time = spanOf(execution.time, execution.duration);
            if (!m_showsInstructions && (!isSelected || time.high < reached + m_pixel)) continue;
            reached = time.high;
            const std::string& text = textOf(execution);
            // Without the instructions, a thin mark leaves the states in sight.
            Box box{
                {time, m_showsInstructions ? Scale{m_lane + foot + 0.2, m_lane + shoulder}
                                           : Scale{m_lane + shoulder - 0.16, m_lane + shoulder}},
                fmt::format("{}\nat cycle {}, for {}, of which {} stalled", text, execution.time,
                            execution.duration, execution.stall)};
            if (const auto& lines = m_listing.instructions[execution.instruction].lines;
                !lines.empty())
                box.tooltip += fmt::format("\n{}:{}", lines.front().file, lines.front().line);
            constexpr double letterPixels = 8;
            const bool fits =
                execution.duration / m_pixel > letterPixels * static_cast<double>(text.size());
            box.text = fits ? text : text.substr(0, text.find(' '));
            (isSelected ? m_marked : m_instructions).boxes.push_back(std::move(box));
        }
    }

    /// A bracket above the lane, from an operation's issue to the end of the wait for it.
    void paintLinks(const PlacedWave& placed) {
        if (m_selected.empty()) return;
        double reached = -std::numeric_limits<double>::infinity();
        for (const Link& link : placed.links) {
            const Execution& operation = placed.wave->executions[link.operation];
            const Execution& wait = placed.wave->executions[link.wait];
            if (!m_selected.contains(wait.instruction) &&
                !m_selected.contains(operation.instruction))
                continue;
            const auto from = static_cast<double>(operation.time + operation.stall);
            const auto to = static_cast<double>(wait.time + wait.duration);
            if (to < m_span.low || from > m_span.high || std::abs(from - reached) < m_pixel)
                continue;
            reached = from;
            // Far beyond the view, pixels would overflow.
            const auto near = [&](double time) {
                return std::clamp(time, m_span.valueAt(-1), m_span.valueAt(2));
            };
            const Mark left{near(from), m_lane + top};
            const Mark right{near(to), m_lane + top};
            m_links.segments.insert(m_links.segments.end(),
                                    {{{left.x, m_lane + shoulder}, left, 0.99F},
                                     {left, right, 0.99F},
                                     {right, {right.x, m_lane + shoulder}, 0.99F}});
        }
    }

    const Listing& m_listing;
    Scale m_span;
    /// In cycles.
    double m_pixel;
    bool m_showsInstructions;
    const RowSet& m_selected;
    double m_lane = 0;
    std::array<Series, waveStateNames.size()> m_states;
    Series m_instructions{.shape = Series::Shape::Area, .tone = Tone::Muted};
    Series m_marked{"selected", Series::Shape::Area, Tone::Selected};
    Series m_links{"awaited", Series::Shape::Line, Tone::Selected};
};

std::vector<WaveChart::Link> linksOf(const Wave& wave, const Listing& listing) {
    // One instruction may wait on two counters, which each have their own list of operations.
    std::unordered_map<std::uint32_t, std::array<std::vector<const Wait*>, 2>> waits;
    Outstanding outstanding;
    for (const Wait& wait : wave.waits) {
        if (wait.awaited.empty()) continue;
        const InstructionClass kind = classOf(listing.instructions.at(wait.awaited.front()).text);
        const bool isOnChip =
            kind == InstructionClass::SharedMemory || kind == InstructionClass::ConstantMemory;
        waits[wait.instruction].at(isOnChip ? 0 : 1).push_back(&wait);
        for (const std::uint32_t operation : wait.awaited) outstanding[operation];
    }
    std::vector<WaveChart::Link> links;
    for (std::size_t at = 0; at < wave.executions.size(); ++at) {
        const std::uint32_t instruction = wave.executions[at].instruction;
        if (const auto issued = outstanding.find(instruction); issued != outstanding.end())
            issued->second.push_back(at);
        const auto own = waits.find(instruction);
        if (own == waits.end()) continue;
        for (const std::vector<const Wait*>& onCounter : own->second) {
            for (const std::uint32_t operation : operationsDue(onCounter, outstanding)) {
                links.push_back({outstanding[operation].front(), at});
                outstanding[operation].pop_front();
            }
        }
    }
    return links;
}

WaveChart::WaveChart(std::shared_ptr<const Profile> profile) : m_profile(std::move(profile)) {
    const Waves& waves = m_profile->waves;
    std::map<decltype(slotOf({})), std::size_t, std::greater<>> laneOf;
    for (const Wave& wave : waves.traced) laneOf[slotOf(wave)];
    for (auto& [slot, lane] : laneOf) {
        lane = m_lanes.size();
        m_lanes.push_back(fmt::format("SE{} SIMD{} slot {}", std::get<0>(slot), std::get<2>(slot),
                                      std::get<3>(slot)));
    }
    for (const Wave& wave : waves.traced) {
        PlacedWave& placed = m_waves.emplace_back(
            PlacedWave{&wave, laneOf[slotOf(wave)], {}, linksOf(wave, m_profile->listing)});
        std::int64_t time = wave.begin;
        for (const WaveStretch& stretch : wave.states)
            placed.stateStarts.push_back(std::exchange(time, time + stretch.cycles));
        m_times.add(static_cast<double>(wave.begin));
        m_times.add(static_cast<double>(wave.end));
    }
    for (const WaveEvent& event : waves.occupancy) {
        std::vector<Mark>& curve = m_occupancy[event.engine];
        const auto time = static_cast<double>(event.time);
        if (curve.empty()) curve.push_back({time - 1, 0});
        if (curve.back().x < time) curve.push_back({time, curve.back().y});
        curve.back().y += event.starts ? 1 : -1;
        m_times.add(time);
    }
}

std::vector<Figure> WaveChart::figures(const Viewport& viewport, const RowSet& selected) const {
    if (m_times.empty()) {
        return {{.emptyText = "The waves of an AMD thread trace appear here. This profile has "
                              "none: they are in the folder that rocprofv3 decodes."}};
    }
    const Scale span = viewport.zoom ? viewport.zoom->x : m_times.scale(false);
    std::vector<Figure> all;
    if (!m_waves.empty()) all.push_back(laneFigure(span, viewport, selected));
    if (!m_occupancy.empty()) all.push_back(occupancyFigure(span, viewport));
    for (Figure& figure : all) figure.x = {.label = "Time", .unit = "cycles", .whole = true};
    return all;
}

Figure WaveChart::laneFigure(const Scale& span, const Viewport& viewport,
                             const RowSet& selected) const {
    Figure figure{.y = {.categories = m_lanes}, .region = {span, categoryScale(m_lanes.size())}};
    const Scale lanes = viewport.zoom ? viewport.zoom->y : figure.region.y;
    std::vector<const PlacedWave*> inView;
    std::size_t executions = 0;
    for (const PlacedWave& placed : m_waves) {
        const auto lane = static_cast<double>(placed.lane);
        if (lane < lanes.low - 0.5 || lane > lanes.high + 0.5 ||
            static_cast<double>(placed.wave->end) < span.low ||
            static_cast<double>(placed.wave->begin) > span.high)
            continue;
        inView.push_back(&placed);
        executions += executionsIn(*placed.wave, span).size();
    }
    // The shortest instructions take a cycle, and most take four.
    constexpr double mostCyclesInPixel = 2;
    constexpr std::size_t mostBoxes = 20'000;
    const bool showsInstructions =
        span.high - span.low < mostCyclesInPixel * viewport.width && executions < mostBoxes;
    Painter painter(m_profile->listing, span, viewport.width, showsInstructions, selected);
    // In thinner lanes, the links would cover the states.
    constexpr std::size_t mostLinkedWaves = 40;
    for (const PlacedWave* placed : inView)
        painter.paint(*placed, inView.size() <= mostLinkedWaves);
    figure.series = painter.take();

    if (!viewport.exact) return figure;
    figure.sheet = {{"wave", "began", "cycle", "cycles", "stalled", "instruction"}};
    for (const PlacedWave* placed : inView) {
        for (const Execution& each : executionsIn(*placed->wave, span)) {
            figure.sheet.push_back({m_lanes[placed->lane], static_cast<double>(placed->wave->begin),
                                    static_cast<double>(each.time), std::size_t{each.duration},
                                    std::size_t{each.stall},
                                    m_profile->listing.instructions.at(each.instruction).text});
        }
    }
    return figure;
}

Figure WaveChart::occupancyFigure(const Scale& span, const Viewport& viewport) const {
    Figure figure{.y = {.label = "Waves", .whole = true}};
    double most = 1;
    for (const auto& [engine, curve] : m_occupancy) {
        most = std::max(most, std::ranges::max(curve, {}, &Mark::y).y);
        figure.series.push_back(
            {fmt::format("SE{}", engine), Series::Shape::Steps,
             distinctTones.at(figure.series.size() % distinctTones.size()),
             viewport.exact ? curve : thinnedCurve(curve, span, viewport.width)});
    }
    figure.region = {span, {0, 1.1 * most}};
    return figure;
}

std::optional<std::uint32_t> WaveChart::instructionAt(double time, double lane) const {
    for (const PlacedWave& placed : m_waves) {
        const Wave& wave = *placed.wave;
        if (std::cmp_not_equal(placed.lane, std::lround(lane)) ||
            !spanOf(wave.begin, wave.end - wave.begin).contains(time))
            continue;
        const auto running = executionsIn(wave, {time, time});
        if (!running.empty()) return running.front().instruction;
    }
    return std::nullopt;
}

}  // namespace hone
