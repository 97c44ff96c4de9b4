#include "core/standalone/main_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/measure/calls.h"
#include "core/project/names.h"

namespace hone {
namespace {

/// Stands for a buffer by its variable.
struct Variable final : DeviceMemory {
    std::string name;
};

std::string stemOf(const Launch& launch, const BoundArgument& argument) {
    const std::string& name = argument.definition.name;
    return isIdentifier(name) ? name : std::to_string(&argument - launch.arguments.data());
}

const std::string& variableOf(const Pointer& pointer) {
    return static_cast<const Variable*>(pointer.memory)->name;
}

std::string rawBytes(std::string_view bytes) {
    return fmt::format("bytes({{{:#04x}}})",
                       fmt::join(std::vector<std::uint8_t>(bytes.begin(), bytes.end()), ", "));
}

/// The common types are spelled as numbers, so that they are easy to change.
std::string scalarSource(const std::string& bytes, DataType type) {
    const ArrayView view{type.scalar, bytes.data(), 1};
    if (type.lanes != 1 || sizeOf(type.scalar) < 4) return rawBytes(bytes);
    if (!isFloat(type.scalar)) {
        std::int64_t whole = 0;
        loadScalars(view, 0, 1, &whole);
        return fmt::format("std::{}_t({})", nameOf(type.scalar), whole);
    }
    double number = 0;
    loadScalars(view, 0, 1, &number);
    if (!std::isfinite(number)) return rawBytes(bytes);
    return fmt::format("{}({:#})", type.scalar == ScalarType::Float32 ? "float" : "double", number);
}

std::string upperName(ScalarType type) {
    std::string name(nameOf(type));
    std::ranges::transform(name, name.begin(), [](char letter) { return std::toupper(letter); });
    return name;
}

std::string textureSource(const Texture& texture) {
    const ScalarType type = texture.type.scalar;
    const std::string name = upperName(type);
    const std::string format = isFloat(type) ? (type == ScalarType::Float16 ? "HALF" : "FLOAT")
                               : name.starts_with('U') ? "UNSIGNED_" + name.substr(1)
                                                       : "SIGNED_" + name;
    constexpr std::array edges{"CLAMP", "BORDER", "WRAP", "MIRROR"};
    const TextureSampling& sampling = texture.sampling;
    return fmt::format(
        "device.texture({}, CU_AD_FORMAT_{}, {}, {}, {}, {{{}}}, CU_TR_ADDRESS_MODE_{}, {}, {}{})",
        variableOf(texture.data), format, texture.type.lanes, texture.type.lanes * sizeOf(type),
        texture.count, fmt::join(texture.shape, ", "),
        edges.at(static_cast<std::size_t>(sampling.edge)), sampling.interpolates,
        sampling.normalizedValues ? "0" : "CU_TRSF_READ_AS_INTEGER",
        sampling.normalizedCoordinates ? " | CU_TRSF_NORMALIZED_COORDINATES" : "");
}

std::string tensorMapSource(const TensorMap& map) {
    const std::size_t size = sizeOf(map.type);
    const bool hasOwnName = size >= 4 || (size == 2 && isFloat(map.type));
    std::vector<std::uint64_t> strides = map.strides;
    for (std::uint64_t& stride : strides) stride *= size;
    return fmt::format(
        "device.tensorMap({}, CU_TENSOR_MAP_DATA_TYPE_{}, {{{}}}, {{{}}}, {{{}}}, "
        "CU_TENSOR_MAP_SWIZZLE_{})",
        variableOf(map.data), hasOwnName ? upperName(map.type) : fmt::format("UINT{}", 8 * size),
        fmt::join(map.shape, ", "), fmt::join(strides, ", "), fmt::join(map.box, ", "),
        map.swizzleBytes == 0 ? "NONE" : fmt::format("{}B", map.swizzleBytes));
}

std::string argumentSource(const CallArgument& argument, DataType type, Api api) {
    if (const auto* pointer = std::get_if<Pointer>(&argument)) return variableOf(*pointer);
    if (const auto* bytes = std::get_if<std::string>(&argument)) return scalarSource(*bytes, type);
    if (const auto* local = std::get_if<LocalMemory>(&argument))
        return fmt::format("local({})", local->bytes);
    if (const auto* value = std::get_if<StructValue>(&argument)) {
        std::string text = rawBytes(value->bytes);
        for (const auto& [offset, pointer] : value->pointers)
            text += fmt::format(".with({}, {})", offset, variableOf(pointer));
        return text;
    }
    if (api != Api::Cuda)
        throw InputError("a stand-alone program has textures only on CUDA devices");
    const auto* texture = std::get_if<Texture>(&argument);
    return texture != nullptr ? textureSource(*texture)
                              : tensorMapSource(std::get<TensorMap>(argument));
}

std::string launchSource(const Launch& launch, const Call& call, const BoundStep& step, Api api) {
    std::vector<std::string> arguments;
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const BoundOperand& operand = step.operands[at];
        const DataType type =
            operand.position ? launch.arguments[*operand.position].definition.type : operand.type;
        arguments.push_back(argumentSource(call.arguments[at], type, api));
    }
    const Geometry& geometry = call.geometry;
    return fmt::format(
        "    device.launch({}, {{{{{}}}, {{{}}}, {}, {{{}}}, {}}},\n                  {{{}}});\n",
        stringLiteral(launch.binary.functions.at(call.function).name),
        fmt::join(geometry.grid, ", "), fmt::join(geometry.block, ", "), geometry.sharedBytes,
        fmt::join(geometry.cluster, ", "), geometry.cooperative, fmt::join(arguments, ", "));
}

}  // namespace

std::string inputFileOf(const Launch& launch, const BoundArgument& argument) {
    return stemOf(launch, argument) + ".in";
}

std::string mainSource(const Launch& launch, const DeviceInfo& device, const std::string& load) {
    std::string text = fmt::format(
        R"(// Usage: ./program [DEVICE [--save]]. With --save, each output is written to NAME.out.
#include "launch.h"

int main(int argc, char** argv) {{
    Device device(argc > 1 ? argv[1] : "{}");
    device.load({});
)",
        device.id.substr(device.id.rfind(':') + 1), load);
    std::map<const BoundArgument*, Variable> variables;
    std::string saving;
    for (const BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        const std::string file =
            definition.fill.kind == Fill::Kind::None ? "" : inputFileOf(launch, argument);
        const auto symbol =
            std::ranges::find(launch.binary.symbols, symbolOf(definition), &Symbol::name);
        if (symbol != launch.binary.symbols.end() && !file.empty())
            text += fmt::format("    device.symbol({}, {}, \"{}\");\n",
                                stringLiteral(symbol->linkName), argument.bytes(), file);
        if (!argument.onDevice()) continue;
        const std::string& name = variables[&argument].name = "buffer_" + stemOf(launch, argument);
        text += fmt::format("    const Buffer {} = device.buffer({}, \"{}\"{});\n", name,
                            std::max<std::uint64_t>(argument.bytes(), 1), file,
                            definition.placement == Placement::Pinned ? ", true" : "");
        if (argument.isOutput())
            saving += fmt::format("        device.save({}, {}, \"{}.out\");\n", name,
                                  argument.bytes(), stemOf(launch, argument));
    }
    text +=
        "\n    // Its grid, block, dynamic shared bytes, cluster, and whether it is cooperative.\n";
    const std::vector<Call> calls = makeCalls(
        launch, 1, [&](const BoundArgument& argument) { return &variables.at(&argument); });
    for (std::size_t at = 0; at < calls.size(); ++at)
        text += launchSource(launch, calls[at], launch.steps()[at], device.api);
    return text + "    device.finish();\n    if (argc > 2) {\n" + saving + "    }\n}\n";
}

}  // namespace hone
