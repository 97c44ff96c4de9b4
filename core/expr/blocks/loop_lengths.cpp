#include "core/expr/blocks/loop_lengths.h"

#include <fmt/core.h>

#include <algorithm>

namespace hone::expr::blocks {

std::vector<Span> spansOf(const Loop& loop, const Frame& frame) {
    constexpr Integer maxLoop = 100'000'000'000;
    std::array<Block<Integer>, 3> storage;
    const Integer* start = loop.start.run(frame, storage[0].data());
    const Integer* stop = loop.stop.run(frame, storage[1].data());
    const Integer* step = loop.step.run(frame, storage[2].data());
    std::vector<Span> spans(frame.count);
    for (std::size_t k = 0; k < frame.count; ++k) {
        spans[k] = {start[k], step[k], rangeLength(start[k], stop[k], step[k])};
        if (spans[k].length > maxLoop)
            throw Failure(fmt::format("a loop cannot run more than {} times", maxLoop));
    }
    return spans;
}

void LoopSampler::bind(std::size_t slot, const Span& values) {
    bindLanes(slot, std::vector(lanes, values));
}

void LoopSampler::bindLanes(std::size_t slot, const std::vector<Span>& spans) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const Integer position = spans[lane].length * Integer(2 * lane + 1) / Integer(2 * lanes);
        m_samples[slot][lane] = spans[lane].at(position);
    }
}

double LoopSampler::enter(const Loop& loop) {
    Frame frame{lanes};
    for (std::size_t slot = 0; slot < maxVariables; ++slot)
        frame.variables[slot] = m_samples[slot].data();
    std::vector spans(lanes, Span{.length = 1});
    try {
        if (!(loop.start.traits() | loop.stop.traits() | loop.step.traits()).loops)
            spans = spansOf(loop, frame);
    } catch (const Failure&) {  // a condition may keep these values from ever reaching it
    }
    bindLanes(loop.slot, spans);
    std::ranges::sort(spans, {}, &Span::length);
    const Span& median = spans[lanes / 2];
    return static_cast<double>(median.length);
}

}  // namespace hone::expr::blocks
