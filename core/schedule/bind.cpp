#include "core/schedule/bind.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hone {
namespace {

/// Above any device's memory, and low enough that sizes in bytes cannot overflow.
constexpr std::int64_t largestSize = std::int64_t{1} << 50;

std::uint64_t sizeFrom(const Expression& expression, const Scope& scope) {
    const std::int64_t size = expression.integer(scope);
    if (size < 0 || size > largestSize) {
        throw InputError(expression.location(), fmt::format("'{}' gives {}, which cannot be a size",
                                                            expression.text(), size));
    }
    return size;
}

Dimensions bindDimensions(const std::array<Expression, 3>& sizes, std::string_view prefix,
                          Scope& scope) {
    const Dimensions result{sizeFrom(sizes[0], scope), sizeFrom(sizes[1], scope),
                            sizeFrom(sizes[2], scope)};
    for (std::size_t axis = 0; axis < result.size(); ++axis) {
        scope.try_emplace(fmt::format("{}_size_{}", prefix, "xyz"[axis]),
                          Value{static_cast<std::int64_t>(result[axis])});
    }
    return result;
}

void storeLane(const Argument& argument, const Value& value, const Value& written, char* to) {
    const ScalarType type = argument.type.scalar;
    const double number = value.number();
    bool fits = value.isNumber();
    if (isFloat(type)) {
        storeScalars(&number, 1, type, to);
    } else {
        const auto* exact = std::get_if<std::int64_t>(&value.data);
        fits = exact != nullptr || (number == std::trunc(number) && std::abs(number) < 0x1p63);
        const std::int64_t whole = exact != nullptr ? *exact
                                   : fits           ? static_cast<std::int64_t>(number)
                                                    : 0;
        std::int64_t stored = 0;
        storeScalars(&whole, 1, type, to);
        loadScalars({type, to, 1}, 0, 1, &stored);
        fits = fits && stored == whole;
    }
    if (!fits) {
        throw InputError(argument.location,
                         fmt::format("'{}' is {}, which cannot hold {}", argument.name,
                                     argument.type.name(), written.literal()));
    }
}

std::string scalarBytes(const Argument& argument, const Value& value) {
    const unsigned lanes = argument.type.lanes;
    const auto* list = std::get_if<Value::List>(&value.data);
    const std::size_t width = sizeOf(argument.type.scalar);
    std::string bytes(lanes * width, '\0');
    for (unsigned lane = 0; lane < lanes; ++lane) {
        storeLane(argument, list != nullptr && list->size() == lanes ? (*list)[lane] : value, value,
                  &bytes[lane * width]);
    }
    return bytes;
}

/// The expression with what its names stand for. Its place in the file doesn't matter.
std::string identityOf(const Expression& expression, const Launch& launch) {
    std::string text = "|" + expression.text();
    if (expression.empty()) return text;
    for (const std::string& name : expression.names()) {
        if (const auto value = launch.scope.find(name); value != launch.scope.end())
            text += " " + value->second.literal();
        for (const BoundArgument& argument : launch.arguments) {
            if (argument.definition.name == name) text += " " + argument.contentKey.hex();
        }
    }
    return text;
}

std::string identityOf(const Fill& fill, const Launch& launch) {
    return fmt::format("|{} {} {} {}", static_cast<int>(fill.kind), fill.seed, fill.sorted,
                       fill.file.hex()) +
           identityOf(fill.first, launch) + identityOf(fill.second, launch);
}

}  // namespace

Launch bindLaunch(const Kernel& kernel, const Program& program, const Scope& values) {
    Launch launch{.scope = values};
    Scope& scope = launch.scope;
    scope.insert(kernel.constants.begin(), kernel.constants.end());
    launch.block = bindDimensions(program.block, "block", scope);
    launch.grid = bindDimensions(program.grid, "grid", scope);
    if (!program.sharedBytes.empty()) launch.sharedBytes = sizeFrom(program.sharedBytes, scope);

    for (const Argument& definition : kernel.arguments) {
        BoundArgument& argument = launch.arguments.emplace_back(BoundArgument{definition});
        if (definition.kind != Argument::Kind::Scalar) continue;
        const Value value = definition.value.evaluate(scope);
        argument.value = scalarBytes(definition, value);
        scope.try_emplace(definition.name, value);
    }
    std::vector<Hash> contentKeys;
    for (BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        const bool scalar = definition.kind == Argument::Kind::Scalar;
        argument.count = (scalar ? 1 : sizeFrom(definition.size, scope)) * definition.type.lanes;
        contentKeys.push_back(hashBytes(fmt::format(
            "{} {} {} {} {} {} {}{}", definition.name, static_cast<int>(definition.kind),
            definition.type.name(), static_cast<int>(definition.access), definition.symbol,
            argument.count, argument.value, identityOf(definition.fill, launch))));
    }
    for (std::size_t at = 0; at < contentKeys.size(); ++at)
        launch.arguments[at].contentKey = contentKeys[at];
    for (BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        argument.expectKey = hashBytes(fmt::format(
            "expect {} {} {}{}{}{}", argument.contentKey.hex(),
            definition.tolerance.relative.value_or(-1), definition.tolerance.absolute.value_or(-1),
            identityOf(definition.expect, launch), identityOf(definition.where, launch),
            identityOf(definition.check, launch)));
    }
    return launch;
}

}  // namespace hone
