#include "core/measure/calls.h"

#include <algorithm>
#include <bit>

namespace hone {
namespace {

/// A struct or one of its fields.
struct Field {
    StructValue value;
    std::size_t alignment = 1;
};

void padTo(std::string& bytes, std::size_t alignment) {
    bytes.resize((bytes.size() + alignment - 1) / alignment * alignment);
}

/// As C lays it out. Vectors are aligned as CUDA's are.
Field layOut(const Launch& launch, const BoundArgument& argument, const MemoryOf& memoryOf) {
    const DataType type = argument.definition.type;
    if (argument.definition.kind == Argument::Kind::Buffer)
        return {{std::string(sizeof(void*), '\0'), {{0, {memoryOf(argument), true}}}},
                alignof(void*)};
    if (argument.definition.kind == Argument::Kind::Scalar) {
        constexpr std::size_t widest = 16;
        return {{argument.value},
                std::has_single_bit(type.lanes) ? std::min(argument.value.size(), widest)
                                                : sizeOf(type.scalar)};
    }
    Field whole;
    for (const std::size_t member : argument.members) {
        const Field field = layOut(launch, launch.arguments[member], memoryOf);
        padTo(whole.value.bytes, field.alignment);
        for (const auto& [offset, pointer] : field.value.pointers)
            whole.value.pointers.emplace_back(whole.value.bytes.size() + offset, pointer);
        whole.value.bytes += field.value.bytes;
        whole.alignment = std::max(whole.alignment, field.alignment);
    }
    padTo(whole.value.bytes, whole.alignment);
    return whole;
}

CallArgument valueOf(const Launch& launch, const BoundArgument& argument,
                     const MemoryOf& memoryOf) {
    const Argument& definition = argument.definition;
    switch (definition.kind) {
    case Argument::Kind::Buffer:
        return Pointer{memoryOf(argument), true};
    case Argument::Kind::Local:
        return LocalMemory{argument.bytes()};
    case Argument::Kind::Struct:
        return layOut(launch, argument, memoryOf).value;
    case Argument::Kind::Texture:
    case Argument::Kind::TensorMap:
        break;
    default:
        return argument.value;
    }
    const BoundArgument& buffer = launch.arguments[argument.members.front()];
    const Pointer data{memoryOf(buffer), true};
    const DataType type = buffer.definition.type;
    if (definition.kind == Argument::Kind::TensorMap)
        return TensorMap{data,         type.scalar,          argument.shape, argument.strides,
                         argument.box, argument.swizzleBytes};
    return Texture{data,           argument.contentKey,       type,
                   argument.shape, buffer.count / type.lanes, definition.sampling};
}

}  // namespace

std::vector<Call> makeCalls(const Launch& launch, std::uint64_t reps, const MemoryOf& memoryOf) {
    std::vector<Call> calls;
    for (std::uint64_t rep = 0; rep < reps; ++rep) {
        for (const BoundStep& step : launch.reps[rep % launch.reps.size()]) {
            Call& call = calls.emplace_back(Call{&launch.binary, step.function, step.geometry});
            for (const BoundOperand& operand : step.operands) {
                call.arguments.push_back(
                    operand.position
                        ? valueOf(launch, launch.arguments[*operand.position], memoryOf)
                        : operand.value);
            }
        }
    }
    return calls;
}

}  // namespace hone
