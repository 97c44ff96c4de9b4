#include "core/measure/scanner.h"

#include <fmt/core.h>

#include "core/measure/bounds.h"
#include "core/measure/helpers.h"

namespace hone {
namespace {

/// A kernel has at most about a thousand arguments, each with three stretches or a few more.
constexpr std::size_t reportSlots = 16384;
constexpr std::uint32_t nothingFound = 0xFFFFFFFF;

}  // namespace

Scanner::Scanner(Device& device)
    : m_device(device),
      m_report(device.allocate(reportSlots * sizeof(std::uint32_t), Placement::Device)) {
    if (!m_report) throw Error("the device has no free memory");
}

std::vector<Scanner::Stretch> Scanner::stretchesOf(std::span<const Demand> demands) {
    std::vector<Stretch> stretches;
    for (const Demand& demand : demands) {
        const auto add = [&](std::uint64_t first, std::uint64_t count, bool bounded) {
            constexpr std::uint64_t longest = std::uint64_t{1} << 30;
            for (std::uint64_t done = 0; done < count; done += longest) {
                const auto part = static_cast<std::uint32_t>(std::min(longest, count - done));
                stretches.push_back({&demand, first + done, part, bounded});
            }
        };
        const std::uint64_t guard = guardBytes / sizeOf(demand.argument->definition.type.scalar);
        const std::uint64_t count = demand.argument->count;
        if (!demand.argument->isWritten()) {
            add(0, count + 2 * guard, false);
            continue;
        }
        add(0, guard, false);
        add(guard + count, guard, false);
        if (demand.bounds != nullptr) add(guard, count, true);
    }
    return stretches;
}

void Scanner::enqueue(const Stretch& stretch, std::uint32_t slot, const Binary& helpers) {
    const Demand& demand = *stretch.demand;
    const ScalarType type = demand.argument->definition.type.scalar;
    const ScanMode range = isFloat(type) ? ScanMode::FloatRange : ScanMode::IntegerRange;
    DeviceMemory* initial = demand.buffer->initial.memory.get();
    constexpr std::uint64_t perBlock = scanBlock * scanPerThread;
    // For a smaller grid, PoCL would compile the kernel once more.
    constexpr std::uint64_t fewestBlocks = 65536 / scanBlock;
    m_device.launch({&helpers,
                     0,
                     {{scanBlock, 1, 1},
                      {std::max(fewestBlocks, (stretch.count + perBlock - 1) / perBlock), 1, 1}},
                     {Pointer{demand.buffer->working.get()},
                      Pointer{stretch.bounded ? demand.bounds->low.memory.get() : initial},
                      Pointer{stretch.bounded ? demand.bounds->span.memory.get() : initial},
                      scalarArgument(stretch.first), scalarArgument(stretch.count),
                      scalarArgument(static_cast<std::uint32_t>(sizeOf(type))),
                      scalarArgument(stretch.bounded ? range : ScanMode::Equal),
                      Pointer{m_report.get()}, scalarArgument(slot)}});
}

std::optional<std::string> Scanner::firstViolation(std::span<const Demand> demands,
                                                   const Binary& helpers) {
    const std::vector<Stretch> stretches = stretchesOf(demands);
    if (stretches.empty()) return {};
    std::vector<std::uint32_t> report(stretches.size());
    const std::size_t reportBytes = report.size() * sizeof(std::uint32_t);
    m_device.fill(*m_report, reportBytes);
    for (std::uint32_t slot = 0; slot < stretches.size(); ++slot) {
        enqueue(stretches[slot], slot, helpers);
    }
    m_device.read(*m_report, 0, reportBytes, report.data());
    for (std::size_t slot = 0; slot < stretches.size(); ++slot) {
        if (report[slot] != nothingFound) {
            return describe(stretches[slot], stretches[slot].first + report[slot]);
        }
    }
    return {};
}

std::string Scanner::describe(const Stretch& stretch, std::uint64_t element) {
    const Demand& demand = *stretch.demand;
    const std::string& name = demand.argument->definition.name;
    const ScalarType type = demand.argument->definition.type.scalar;
    const auto index = static_cast<std::int64_t>(element - guardBytes / sizeOf(type));
    if (index < 0 || index >= static_cast<std::int64_t>(demand.argument->count)) {
        return fmt::format("wrote {}[{}], outside its {} elements", name, index,
                           demand.argument->count);
    }
    if (!stretch.bounded) {
        return fmt::format(
            "wrote {}[{}], which is read-only; if it is an output, give it access = "
            "\"read_write\"",
            name, index);
    }
    const auto bitsIn = [&](DeviceMemory& memory) {
        std::uint64_t bits = 0;
        m_device.read(memory, element * sizeOf(type), sizeOf(type), &bits);
        return bits;
    };
    const std::uint64_t found = bitsIn(*demand.buffer->working);
    const std::uint64_t before = bitsIn(*demand.buffer->initial.memory);
    const std::string expected = describeBounds(type, bitsIn(*demand.bounds->low.memory),
                                                bitsIn(*demand.bounds->span.memory));
    if (found == before) {
        return fmt::format("{}[{}] was left unwritten, expected {}", name, index, expected);
    }
    const bool leftAlone = expected == describeScalar(type, before) || expected == "nan";
    return fmt::format("{}[{}] is {}, expected {}", name, index, describeScalar(type, found),
                       leftAlone ? "it to stay untouched" : expected);
}

}  // namespace hone
