#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hone {

/// What an instruction does, in words that fit NVIDIA's SASS and AMD's ISAs alike.
enum class InstructionClass : std::uint8_t {
    Vector,
    Matrix,
    /// Roots, reciprocals, exponentials and sines.
    Special,
    /// Once for a whole wave or warp.
    Scalar,
    GlobalMemory,
    SharedMemory,
    /// A thread's own memory, where spills go.
    LocalMemory,
    ConstantMemory,
    Texture,
    Branch,
    /// For memory operations.
    Wait,
    Barrier,
    /// Nops and sleeps.
    Pause,
    Messaging,
    Exit,
    Other,
};
inline constexpr std::array<std::string_view, 16> instructionClassNames{
    "vector",        "matrix",       "special function", "scalar",  "global memory",
    "shared memory", "local memory", "constant memory",  "texture", "branch",
    "wait",          "barrier",      "nop and sleep",    "message", "exit",
    "other"};

inline std::string_view nameOf(InstructionClass kind) {
    return instructionClassNames.at(static_cast<std::size_t>(kind));
}

/// The first word of a line of assembly, after any predicate such as @!P0.
std::string_view mnemonicOf(std::string_view assembly);

/// Other for an empty line.
InstructionClass classOf(std::string_view assembly);

}  // namespace hone
