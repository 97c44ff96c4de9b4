#include "core/profile/wave_blobs.h"

#include <climits>
#include <utility>

#include "core/base/error.h"

namespace hone {
namespace {

void appendVarint(std::string& blob, std::int64_t number) {
    auto bits =
        (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63);
    for (; bits >= 0x80; bits >>= 7) blob += static_cast<char>(bits | 0x80);
    blob += static_cast<char>(bits);
}

template <class... Numbers>
void appendVarints(std::string& blob, Numbers... numbers) {
    (appendVarint(blob, static_cast<std::int64_t>(numbers)), ...);
}

class VarintReader {
public:
    explicit VarintReader(std::string_view blob) : m_rest(blob) {}

    [[nodiscard]] bool more() const { return !m_rest.empty(); }

    std::int64_t within(std::int64_t least, std::int64_t most) {
        std::uint64_t bits = 0;
        for (int shift = 0; more() && shift < 64; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(m_rest.front());
            m_rest.remove_prefix(1);
            bits |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte >= 0x80) continue;
            const auto number = static_cast<std::int64_t>((bits >> 1) ^ -(bits & 1));
            if (number < least || number > most) break;
            return number;
        }
        throw InputError("the database is damaged: a profile's waves cannot be read");
    }

    std::uint32_t below(std::size_t count) {
        return within(0, static_cast<std::int64_t>(count) - 1);
    }
    std::uint32_t unsigned32() { return within(0, UINT32_MAX); }
    int signed32() { return static_cast<int>(within(INT_MIN, INT_MAX)); }
    std::int64_t time() { return m_time += within(-mostCycles - m_time, mostCycles - m_time); }

private:
    std::string_view m_rest;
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
        for (const std::uint32_t awaited : wait.awaited) appendVarint(blob, awaited);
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
