#pragma once

#include <cstdint>
#include <filesystem>

/// Traces as other tools write them.
namespace hone::benchmark {

/// As PyTorch's profiler writes it: all of the host's events, nested, and then the GPU's, on eight
/// streams, with power beside them. With `unique`, no two events have the same name.
void writeKineto(const std::filesystem::path& file, std::int64_t events, bool unique);
/// The most events to a byte that the same format allows, in no order.
void writeShuffled(const std::filesystem::path& file, std::int64_t events);
void writeRocprof(const std::filesystem::path& file, std::int64_t events);
void writeNsight(const std::filesystem::path& file, std::int64_t events);

/// A folder from AMD's decoder, in which 32 waves each run every instruction once. A source line
/// has four instructions.
void writeThreadTrace(const std::filesystem::path& folder, int instructions, unsigned seed);

}  // namespace hone::benchmark
