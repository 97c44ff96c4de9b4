#pragma once

#include "core/compile/build.h"
#include "core/project/project.h"

namespace hone {

/// The device variable that gets this argument's content; empty if none does.
inline const std::string& symbolOf(const Argument& argument) {
    return argument.kind == Argument::Kind::Symbol ? argument.name : argument.symbol;
}

/// An argument of one configuration.
struct BoundArgument {
    Argument definition;
    /// In scalars.
    std::uint64_t count = 0;
    /// The bytes of a scalar argument.
    std::string value;
    /// Equal where the content before the launch is equal.
    Hash contentKey;
    /// Equal where the project asks the same of the content after it.
    Hash expectKey;

    [[nodiscard]] std::uint64_t bytes() const { return count * sizeOf(definition.type.scalar); }
    [[nodiscard]] bool isOutput() const {
        return definition.kind == Argument::Kind::Buffer && definition.access != Access::Read;
    }
    /// An output that the project says nothing about, so another launch must vouch for it.
    [[nodiscard]] bool needsReference() const {
        return isOutput() && definition.expect.kind == Fill::Kind::None && definition.check.empty();
    }
};

struct Launch {
    /// Equal where the code, the geometry and the arguments are.
    Hash key;
    Binary binary;
    Dimensions block{};
    Dimensions grid{};
    std::uint64_t sharedBytes = 0;
    std::vector<BoundArgument> arguments;
    /// What the arguments' expressions see.
    Scope scope;

    /// With OpenCL's local memory arguments.
    [[nodiscard]] std::uint64_t dynamicSharedBytes() const {
        std::uint64_t bytes = sharedBytes;
        for (const BoundArgument& argument : arguments) {
            if (argument.definition.kind == Argument::Kind::Local) bytes += argument.bytes();
        }
        return bytes;
    }
};

struct Sampling {
    bool warmCache = false;
    /// The best time so far in milliseconds, which tells how much care this one deserves.
    double best = unknown;
    /// Take exactly this many, with no warm-up: the kernel has just run.
    std::optional<unsigned> count;
};

/// What a device worker is asked to do.
struct Trial {
    Launch launch;
    /// Outputs that need a reference must all agree with one of these.
    std::vector<Launch> references;
    /// They are only other candidates, so disagreeing with all of them is not yet wrong.
    bool referencesArePeers = false;
    /// Hone's own device code: helperSource().
    Binary helpers;
    bool check = true;
    Sampling sampling;
    /// For each launch.
    Seconds timeout{};
    bool wantInputs = false;
    bool wantOutputs = false;
};

/// What a device worker is about to do, and how long that may take.
struct Deadline {
    /// Nothing while no user's code runs.
    std::optional<Seconds> limit;
    bool isReference = false;
};

using NamedBuffers = std::map<std::string, std::string>;

struct Measurement {
    Status status = Status::Ok;
    std::string message;
    std::string log;
    /// Milliseconds; only for Ok.
    std::vector<float> samples;
    /// The position in Trial::references of the one it agrees with.
    std::optional<std::size_t> agreesWith;
    /// It agrees with no peer, and its own outputs are constant or not finite.
    bool provesNothing = false;
    double clockMhz = unknown;
    bool throttled = false;
    std::vector<std::string> notes;
    NamedBuffers inputs;
    NamedBuffers outputs;
    /// Wall time spent preparing data, checking, and timing.
    std::array<double, 3> seconds{};
};

}  // namespace hone
