#pragma once

#include "core/measure/accuracy.h"
#include "core/measure/call.h"
#include "core/project/project.h"

namespace hone {

struct Listing;

/// The device variable that gets this argument's content; empty if none does.
inline const std::string& symbolOf(const Argument& argument) {
    return argument.kind == Argument::Kind::Symbol ? argument.name : argument.symbol;
}

/// An argument of one configuration.
struct BoundArgument {
    /// Its type is the one that this configuration stores.
    Argument definition;
    /// The type in which the content is made, before it is rounded to that.
    ScalarType exactType = definition.type.scalar;
    /// In scalars.
    std::uint64_t count = 0;
    /// The bytes of a scalar argument.
    std::string value;
    /// Positions in Launch::arguments.
    std::vector<std::size_t> members;
    std::vector<std::uint64_t> shape;
    std::vector<std::uint64_t> strides;
    std::vector<std::uint64_t> box;
    std::uint64_t swizzleBytes = 0;
    /// False for an input or scratch buffer that no step reaches.
    bool used = true;
    /// Equal where the content before the launch is equal.
    Hash contentKey;
    /// The same before rounding.
    Hash exactKey;
    /// Equal where the project asks the same of the content after it.
    Hash expectKey;

    [[nodiscard]] std::uint64_t bytes() const { return count * sizeOf(definition.type.scalar); }
    [[nodiscard]] bool onDevice() const {
        return definition.kind == Argument::Kind::Buffer && used;
    }
    [[nodiscard]] bool isWritten() const { return onDevice() && definition.access != Access::Read; }
    /// What it starts with matters, so it must be restored before each launch.
    [[nodiscard]] bool isUpdated() const {
        return isWritten() && definition.fill.kind != Fill::Kind::None;
    }
    [[nodiscard]] bool isOutput() const {
        return isWritten() && definition.access != Access::Scratch;
    }
    /// An output that the project says nothing about, so another launch must vouch for it.
    [[nodiscard]] bool needsReference() const {
        return isOutput() && definition.expect.kind == Fill::Kind::None && definition.check.empty();
    }
};

struct BoundOperand {
    /// In Launch::arguments; nothing for a step's own scalar.
    std::optional<std::size_t> position;
    DataType type;
    std::string value;
};

/// One launch of a sequence.
struct BoundStep {
    /// A position in Launch::entries, and so in Binary::functions.
    std::size_t function = 0;
    /// Equal for the launches of one step in a loop.
    std::size_t origin = 0;
    Geometry geometry;
    std::vector<BoundOperand> operands;
};

/// All that one configuration runs.
struct Launch {
    /// Equal where the code, the geometry and the arguments are.
    Hash key;
    Binary binary;
    bool onHost = false;
    /// How many reps run when it is checked, or serves as a reference.
    std::uint64_t checkedReps = 1;
    /// Their template arguments still name parameters.
    std::vector<Entry> entries;
    /// The launches of each rep, or of only one where all are alike.
    std::vector<std::vector<BoundStep>> reps;
    std::vector<BoundArgument> arguments;
    /// What the arguments' expressions see.
    Scope scope;

    [[nodiscard]] const std::vector<BoundStep>& steps() const { return reps.front(); }
    /// With OpenCL's local memory arguments.
    [[nodiscard]] std::uint64_t dynamicSharedBytes(const BoundStep& step) const {
        std::uint64_t bytes = step.geometry.sharedBytes;
        for (const BoundOperand& operand : step.operands) {
            if (operand.position &&
                arguments[*operand.position].definition.kind == Argument::Kind::Local)
                bytes += arguments[*operand.position].bytes();
        }
        return bytes;
    }
};

struct Sampling {
    bool warmCache = false;
    /// The best time so far in milliseconds, which tells how much care this one deserves.
    double best = unknown;
    /// Take exactly this many.
    std::optional<unsigned> count;
    /// As in Kernel.
    std::uint64_t reps = 0;
    bool graph = true;
    /// With reps: samples that are taken first and dropped.
    unsigned warmUps = 1;
};

/// What a device worker is about to do, and how long that may take.
struct Deadline {
    /// Nothing while no user's code runs.
    std::optional<Seconds> limit;
    bool isReference = false;
};

/// What a device worker is asked to do.
struct Trial {
    Launch launch;
    /// What is timed, where its fills differ.
    std::optional<Launch> timed;
    /// Outputs that need a reference must all agree with one of these.
    std::vector<Launch> references;
    /// They are only other candidates, so disagreeing with all of them is not yet wrong.
    bool referencesArePeers = false;
    /// Hone's own device code: helperSource().
    Binary helpers;
    bool check = true;
    Sampling sampling;
    /// For one run of the steps.
    Seconds timeout{};
    bool wantInputs = false;
    bool wantOutputs = false;
    bool wantErrors = false;
    bool wantSteps = false;
    Expression checksum;
    Probes probes;
    /// They hold for this trial only.
    Knobs knobs;

    [[nodiscard]] const Launch& timedLaunch() const { return timed ? *timed : launch; }
    /// For one run of `launch` or a reference, which is written to be plain and not quick.
    [[nodiscard]] Deadline deadlineOf(const Launch& what) const {
        return &what == &launch ? Deadline{timeout} : Deadline{10 * timeout, true};
    }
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
    std::optional<Errors> errors;
    std::vector<StepTime> steps;
    double checksum = unknown;
    double clockMhz = unknown;
    bool throttled = false;
    std::vector<std::string> notes;
    NamedBuffers inputs;
    NamedBuffers outputs;
    Energy energy;
    /// For each launch of the first rep.
    std::vector<Counters> counters;
    /// Null unless instructions were sampled.
    std::shared_ptr<const Listing> listing;
    /// For each of its instructions.
    std::vector<Counters> instructionCounters;
    /// Since the last measurement.
    std::vector<Reading> readings;
    std::vector<Operation> operations;
    /// Wall time spent preparing data, checking, timing, and on probes.
    std::array<double, 4> seconds{};
};

}  // namespace hone
