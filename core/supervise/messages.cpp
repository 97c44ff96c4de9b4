#include "core/supervise/messages.h"

#include <cereal/types/array.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "core/base/archived_fields.h"
#include "core/profile/listing.h"
#include "core/supervise/frame_archive.h"

namespace hone {

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
HONE_FIELDS(Hash, high, low)
HONE_FIELDS(Location, file, line)
HONE_FIELDS(Value, data)
HONE_FIELDS(DataType, scalar, lanes)
HONE_FIELDS(Fill, kind, first, second, seed, sorted, file, location)
HONE_FIELDS(Tolerance, relative, absolute)
HONE_FIELDS(TextureSampling, interpolates, edge, normalizedCoordinates, normalizedValues)
HONE_FIELDS(Argument, name, kind, type, typeParameter, listed, size, value, fill, timingFill, access,
            placement, symbol, expect, where, check, tolerance, members, shape, strides, box,
            swizzleBytes, sampling, location)
HONE_FIELDS(MultiprocessorLimits, threads, blocks, registers, sharedBytes, reserved, warpSize)
HONE_FIELDS(DeviceInfo, id, name, api, isCpu, driver, compiler, offlineCompiler, hostCompiler, target, hardware, pciAddress, memoryBytes,
            largestBufferBytes, cacheBytes, peakBytesPerSecond, clockMhz, maxBlockSize, maxBlock,
            maxGrid, maxSharedBytes, multiprocessors, multiprocessor)
HONE_FIELDS(Inventory, devices, missing)
HONE_FIELDS(Define, name, value, constant)
HONE_FIELDS(Entry, name, block, smallGrid, arguments)
HONE_FIELDS(Build, key, source, origin, defines, entries, language, toolchain, options, timeout, alone, urgent,
            wantAssembly, retried)
HONE_FIELDS(Symbol, name, linkName, bytes, blank)
HONE_FIELDS(SignatureEntry, type, pointer, local, bytes)
HONE_FIELDS(Resources, registers, spillBytes, sharedBytes, maxBlockSize, blockMultiple)
HONE_FIELDS(Function, name, signature, resources)
HONE_FIELDS(Binary, image, imageHash, functions, symbols, byShortcut)
HONE_FIELDS(Built, key, alone, status, message, log, assembly, note, binary, seconds, batchSize, worker)
HONE_FIELDS(BoundArgument, definition, exactType, count, value, members, shape, strides, box,
            swizzleBytes, used, contentKey, exactKey, expectKey)
HONE_FIELDS(BoundOperand, position, type, value)
HONE_FIELDS(Geometry, block, grid, sharedBytes, cluster, cooperative, startsEarly, threads)
HONE_FIELDS(BoundStep, function, origin, geometry, operands)
HONE_FIELDS(Launch, key, binary, onHost, checkedReps, entries, reps, arguments, scope)
HONE_FIELDS(Sampling, warmCache, best, count, reps, graph, warmUps)
HONE_FIELDS(Probes, counters, countersAreOptional, instructions, mayFail, energy, front)
HONE_FIELDS(Estimate, value, error)
HONE_FIELDS(Energy, millijoules, watts)
HONE_FIELDS(Reading, seconds, watts, clockMhz, memoryClockMhz, celsius, throttle)
HONE_FIELDS(Operation, isCopy, name, start, seconds, launches, busySeconds, bytes)
HONE_FIELDS(SourcePlace, file, line)
HONE_FIELDS(RawCycles, hits, latency, stall, idle)
HONE_FIELDS(Instruction, function, address, text, lines, executions, costs, raw, caveat)
HONE_FIELDS(Listing, unit, parts, functions, instructions)
HONE_FIELDS(Trial, launch, timed, references, referencesArePeers, helpers, check, sampling, timeout,
            wantInputs, wantOutputs, wantErrors, wantSteps, checksum, probes, knobs)
HONE_FIELDS(Deadline, limit, isReference)
HONE_FIELDS(StepTime, entry, launches, milliseconds)
HONE_FIELDS(Measurement, status, message, log, samples, agreesWith, provesNothing, errors, steps,
            checksum, clockMhz, throttled, notes, inputs, outputs, energy, counters, listing, instructionCounters,
            readings, operations, seconds)
HONE_FIELDS(Greeting, protocol)
HONE_FIELDS(OpenDevice, id, language, compileOnly, sharers, allowClockChanges)
HONE_FIELDS(DataFile, hash, content)
HONE_FIELDS(KeptFile, hash, kept)
HONE_FIELDS(Preload, trial)
HONE_FIELDS(Batch, builds)
HONE_FIELDS(BatchBuilt, results)
HONE_FIELDS(Pause, paused)
HONE_FIELDS(Failure, isInputError, location, cause)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

template <class Archive>
void serialize(Archive& /*archive*/, ListDevices& /*empty*/) {}

template <class Archive>
void serialize(Archive& /*archive*/, CancelBuilds& /*empty*/) {}

template <class Archive>
void save(Archive& archive, const Expression& expression) {
    archive(expression.text(), expression.location());
}

template <class Archive>
void load(Archive& archive, Expression& expression) {
    std::string text;
    Location location;
    archive(text, location);
    expression = text.empty() ? Expression() : Expression(std::move(text), std::move(location));
}

std::string encode(const Message& message) {
    FrameWriter frame;
    frame(message);
    return std::move(frame.bytes);
}

Message decode(std::string_view bytes) {
    Message message;
    try {
        FrameReader{bytes}(message);
    } catch (const std::exception& fault) {
        throw Error(std::string("a message from another of Hone's processes is damaged: ") +
                    fault.what());
    }
    return message;
}

Failure Failure::of(const std::exception& exception) {
    const auto* input = dynamic_cast<const InputError*>(&exception);
    if (input == nullptr) return {false, {}, exception.what()};
    return {true, input->location(), input->cause()};
}

void Failure::raise() const {
    if (isInputError) throw InputError(location, cause);
    throw Error(cause);
}

}  // namespace hone
