#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/measure/probes.h"

namespace hone {

/// Samples of a program counter and cycles of traced waves never compare.
enum class CostUnit : std::uint8_t { Samples, Cycles };

struct SourcePlace {
    std::string file;
    int line = 0;

    friend bool operator==(const SourcePlace&, const SourcePlace&) = default;
};

/// A thread trace's figures as AMD's decoder gives them. Latency contains stall.
struct RawCycles {
    std::uint64_t hits = 0;
    std::uint64_t latency = 0;
    std::uint64_t stall = 0;
    std::uint64_t idle = 0;

    friend bool operator==(const RawCycles&, const RawCycles&) = default;
};

struct Instruction {
    /// A position in Listing::functions.
    std::uint32_t function = 0;
    std::uint64_t address = 0;
    /// The assembly; empty where no disassembler was at hand.
    std::string text;
    /// Where it comes from: the innermost frame first, then what that was inlined into.
    std::vector<SourcePlace> lines;
    /// How often a warp or wave ran it; NaN where that is not known.
    double executions = unknown;
    /// One for each of Listing::parts. They don't overlap.
    std::vector<double> costs;
    RawCycles raw;
    /// What the hardware leaves ambiguous here, if anything.
    std::string caveat;
};

/// Where a kernel's time goes, instruction by instruction, for either vendor.
struct Listing {
    CostUnit unit = CostUnit::Samples;
    /// What time is spent on, in lower-case words: stall reasons, or the parts of a wave's life.
    std::vector<std::string> parts;
    std::vector<std::string> functions;
    /// By function, then by address.
    std::vector<Instruction> instructions;
};

}  // namespace hone
