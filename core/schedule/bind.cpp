#include "core/schedule/bind.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/compile/signature.h"
#include "core/measure/bounds.h"
#include "core/schedule/bind_steps.h"
#include "core/schedule/bind_values.h"

namespace hone {
namespace {

/// The expression with what its names stand for. Its place in the file doesn't matter.
std::string identityOf(const Expression& expression, const Launch& launch) {
    std::string text = "|" + expression.text();
    if (expression.empty()) return text;
    for (const std::string& name : expression.names()) {
        if (const auto value = launch.scope.find(name); value != launch.scope.end())
            text += " " + value->second.literal();
        for (const BoundArgument& argument : launch.arguments) {
            if (argument.definition.name == name) text += " " + argument.exactKey.hex();
        }
    }
    return text;
}

std::string identityOf(const Fill& fill, const Launch& launch) {
    return fmt::format("|{} {} {} {}", static_cast<int>(fill.kind), fill.seed, fill.sorted,
                       fill.file.hex()) +
           identityOf(fill.first, launch) + identityOf(fill.second, launch);
}

std::vector<std::uint64_t> bindSizes(std::span<const Expression> sizes, const Scope& scope) {
    std::vector<std::uint64_t> bound;
    for (const Expression& size : sizes) bound.push_back(sizeFrom(size, scope));
    return bound;
}

BoundArgument bindArgument(const Kernel& kernel, const Argument& given, Fills fills, Scope& scope) {
    BoundArgument argument{given};
    Argument& definition = argument.definition;
    if (fills == Fills::Timing && definition.timingFill.kind != Fill::Kind::None)
        definition.fill = definition.timingFill;
    definition.timingFill = {};
    if (!definition.typeParameter.empty())
        definition.type =
            parseDataType(scope.at(definition.typeParameter).text(), definition.location);
    for (const std::string& name : definition.members)
        argument.members.push_back(std::ranges::find(kernel.arguments, name, &Argument::name) -
                                   kernel.arguments.begin());
    if (definition.kind == Argument::Kind::Scalar) {
        const Value value = definition.value.evaluate(scope);
        argument.value = scalarBytes(value, definition.type, definition.name, definition.location);
        scope.try_emplace(definition.name, value);
    }
    return argument;
}

/// Fails where the view reaches past its buffer, since the hardware would then read or write there.
void bindView(BoundArgument& view, const Launch& launch) {
    const Argument& definition = view.definition;
    const BoundArgument& buffer = launch.arguments[view.members.front()];
    view.shape = bindSizes(definition.shape, launch.scope);
    view.strides = bindSizes(definition.strides, launch.scope);
    view.box = bindSizes(definition.box, launch.scope);
    if (!definition.swizzleBytes.empty())
        view.swizzleBytes = sizeFrom(definition.swizzleBytes, launch.scope);
    const bool isTexture = definition.kind == Argument::Kind::Texture;
    double reach = 1;
    for (std::uint64_t axis = 0, stride = 1; axis < view.shape.size();
         stride *= view.shape[axis++]) {
        if (axis > 0 && !definition.strides.empty()) stride = view.strides[axis - 1];
        if (axis > 0 && definition.strides.empty() && !isTexture) view.strides.push_back(stride);
        reach += (static_cast<double>(view.shape[axis]) - 1) * static_cast<double>(stride);
    }
    const std::uint64_t room = buffer.count / (isTexture ? buffer.definition.type.lanes : 1);
    if (reach > static_cast<double>(room))
        throw InputError(definition.location,
                         fmt::format("'{}' reaches {} elements, but '{}' has {}", definition.name,
                                     reach, buffer.definition.name, room));
}

void markUsed(Launch& launch, std::size_t position) {
    launch.arguments[position].used = true;
    for (const std::size_t member : launch.arguments[position].members) markUsed(launch, member);
}

/// What is stored in a tuned type is only as good as the coarsest of those.
void widenTolerances(Launch& launch) {
    double coarsest = 0;
    for (const BoundArgument& argument : launch.arguments) {
        if (!argument.definition.typeParameter.empty())
            coarsest = std::max(coarsest, defaultRelative(argument.definition.type.scalar));
    }
    for (BoundArgument& argument : launch.arguments) {
        Tolerance& tolerance = argument.definition.tolerance;
        const ScalarType type = argument.definition.type.scalar;
        if (isFloat(type) && !tolerance.relative && !tolerance.absolute &&
            coarsest > defaultRelative(type))
            tolerance.relative = coarsest;
    }
}

void assignKeys(Launch& launch) {
    // A fill may read buffers, but theirs read none; so the second round gets it right.
    for (int round = 0; round < 2; ++round) {
        std::vector<Hash> keys;
        for (const BoundArgument& argument : launch.arguments) {
            keys.push_back(
                hashBytes(fmt::format("exact {} {}{}", nameOf(argument.exactType), argument.count,
                                      identityOf(argument.definition.fill, launch))));
        }
        for (std::size_t at = 0; at < keys.size(); ++at) launch.arguments[at].exactKey = keys[at];
    }
    for (BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        argument.contentKey = hashBytes(
            fmt::format("{} {} {} {} {} {} {} {}", definition.name,
                        static_cast<int>(definition.kind), definition.type.name(),
                        static_cast<int>(definition.access), static_cast<int>(definition.placement),
                        definition.symbol, argument.value, argument.exactKey.hex()));
        argument.expectKey = hashBytes(fmt::format(
            "expect {} {} {}{}{}{}", argument.contentKey.hex(),
            definition.tolerance.relative.value_or(-1), definition.tolerance.absolute.value_or(-1),
            identityOf(definition.expect, launch), identityOf(definition.where, launch),
            identityOf(definition.check, launch)));
    }
    for (BoundArgument& argument : launch.arguments) {
        const TextureSampling& sampling = argument.definition.sampling;
        for (const std::size_t member : argument.members) {
            argument.contentKey = hashBytes(fmt::format(
                "{} {} {};{};{};{} {} {} {} {}", argument.contentKey.hex(),
                launch.arguments[member].contentKey.hex(), fmt::join(argument.shape, " "),
                fmt::join(argument.strides, " "), fmt::join(argument.box, " "),
                argument.swizzleBytes, sampling.interpolates, static_cast<int>(sampling.edge),
                sampling.normalizedCoordinates, sampling.normalizedValues));
        }
    }
}

}  // namespace

Launch bindLaunch(const Kernel& kernel, const Program& program, const Scope& values, Fills fills) {
    Launch launch{.onHost = isHost(program.source->language), .scope = kernel.constants};
    for (const auto& [name, value] : values) launch.scope.try_emplace(name, value);
    bindSteps(kernel, program, launch);
    for (const Argument& definition : kernel.arguments)
        launch.arguments.push_back(bindArgument(kernel, definition, fills, launch.scope));
    for (BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        argument.count = (definition.size.empty() ? 1 : sizeFrom(definition.size, launch.scope)) *
                         definition.type.lanes;
        argument.used = argument.isOutput() || !symbolOf(definition).empty();
    }
    for (BoundArgument& argument : launch.arguments) {
        if (!argument.members.empty() && argument.definition.kind != Argument::Kind::Struct)
            bindView(argument, launch);
    }
    for (const std::vector<BoundStep>& steps : launch.reps) {
        for (const BoundStep& step : steps) {
            for (const BoundOperand& operand : step.operands) {
                if (operand.position) markUsed(launch, *operand.position);
            }
            if (launch.onHost) launch.entries[step.function].arguments = signatureOf(launch, step);
        }
    }
    widenTolerances(launch);
    assignKeys(launch);
    return launch;
}

}  // namespace hone
