#include "core/profile/wave_blobs.h"

#include <climits>
#include <utility>

#include "core/trace/timeline/packing.h"

namespace hone {
namespace {

/// Small numbers of either sign become small ones without.
std::uint64_t zigzag(std::int64_t number) {
    return (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63);
}

template <class... Numbers>
void appendVarints(std::string& blob, Numbers... numbers) {
    Packer packer;
    (packer.number(zigzag(static_cast<std::int64_t>(numbers))), ...);
    blob += packer.bytes();
}

class VarintReader {
public:
    explicit VarintReader(std::string_view blob) : m_numbers(blob) {}

    [[nodiscard]] bool more() const { return !m_numbers.done(); }

    std::int64_t within(std::int64_t least, std::int64_t most) {
        const std::uint64_t bits = m_numbers.number();
        const auto number = static_cast<std::int64_t>((bits >> 1) ^ -(bits & 1));
        if (number >= least && number <= most) return number;
        throw InputError("the database is damaged: a profile's waves cannot be read");
    }

    std::uint32_t below(std::size_t count) {
        return within(0, static_cast<std::int64_t>(count) - 1);
    }
    std::uint32_t unsigned32() { return within(0, UINT32_MAX); }
    int signed32() { return static_cast<int>(within(INT_MIN, INT_MAX)); }
    std::int64_t time() { return m_time += within(-mostCycles - m_time, mostCycles - m_time); }

private:
    Unpacker m_numbers;
    std::int64_t m_time = 0;
};

}  // namespace

std::string packed(std::span<const WaveStretch> states) {
    std::string blob;
    for (const WaveStretch& stretch : states) appendVarints(blob, stretch.state, stretch.cycles);
    return blob;
}

std::string packed(std::span<const Execution> executions) {
    std::string blob;
    std::int64_t last = 0;
    for (const Execution& one : executions) {
        appendVarints(blob, one.time - std::exchange(last, one.time), one.instruction, one.stall,
                      one.duration);
    }
    return blob;
}

std::string packed(std::span<const Wait> waits) {
    std::string blob;
    for (const Wait& wait : waits) {
        appendVarints(blob, wait.instruction, wait.awaited.size());
        for (const std::uint32_t awaited : wait.awaited) appendVarints(blob, awaited);
    }
    return blob;
}

std::string packed(std::span<const WaveEvent> events) {
    std::string blob;
    std::int64_t last = 0;
    for (const WaveEvent& event : events) {
        appendVarints(blob, event.time - std::exchange(last, event.time), event.engine,
                      event.computeUnit, event.starts);
    }
    return blob;
}

std::vector<WaveStretch> unpackStates(std::string_view blob) {
    std::vector<WaveStretch> states;
    for (VarintReader in(blob); in.more();) {
        states.push_back(
            {static_cast<WaveState>(in.below(waveStateNames.size())), in.within(0, mostCycles)});
    }
    return states;
}

std::vector<Execution> unpackExecutions(std::string_view blob, std::size_t instructionCount) {
    std::vector<Execution> executions;
    for (VarintReader in(blob); in.more();) {
        executions.push_back(
            {in.time(), in.below(instructionCount), in.unsigned32(), in.unsigned32()});
    }
    return executions;
}

std::vector<Wait> unpackWaits(std::string_view blob, std::size_t instructionCount) {
    std::vector<Wait> waits;
    for (VarintReader in(blob); in.more();) {
        Wait wait{in.below(instructionCount)};
        for (std::uint32_t left = in.unsigned32(); left > 0; --left)
            wait.awaited.push_back(in.below(instructionCount));
        waits.push_back(std::move(wait));
    }
    return waits;
}

std::vector<WaveEvent> unpackEvents(std::string_view blob) {
    std::vector<WaveEvent> events;
    for (VarintReader in(blob); in.more();)
        events.push_back({in.time(), in.signed32(), in.signed32(), in.below(2) == 1});
    return events;
}

}  // namespace hone
