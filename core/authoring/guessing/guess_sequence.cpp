#include <fmt/core.h>

#include <algorithm>

#include "core/authoring/guessing/guess.h"

namespace hone::guessing {
namespace {

/// Empty where the argument lacks the key.
std::string keyOf(const GuessedData& data, std::string_view key) {
    const auto found = std::ranges::find(data.keys, key, &TomlMembers::value_type::first);
    return found != data.keys.end() ? found->second : "";
}

bool isSameData(const GuessedData& first, const GuessedData& second) {
    const bool areBuffers = first.isArray() && second.isArray() && !first.isSymbol &&
                            !first.variable.isLocal && !second.variable.isLocal;
    return areBuffers ? keyOf(first, "type") == keyOf(second, "type") : first.keys == second.keys;
}

/// Makes a buffer suit another launch too.
void shareBuffer(GuessedData& buffer, const GuessedData& other) {
    if (buffer.keys == other.keys) return;
    const auto writes = [](const GuessedData& each) {
        return keyOf(each, "fill").empty() || !keyOf(each, "access").empty();
    };
    const auto sizeOf = [](const GuessedData& each) {
        const std::string size = keyOf(each, "size");
        return size.starts_with('"') ? size.substr(1, size.size() - 2) : size;
    };
    const std::string size = sizeOf(buffer) == sizeOf(other)
                                 ? sizeOf(buffer)
                                 : fmt::format("max({}, {})", sizeOf(buffer), sizeOf(other));
    // Any fill but the plain one has a reason.
    const bool keepsFill =
        !keyOf(buffer, "fill").empty() &&
        (keyOf(buffer, "fill") != tomlString("random") || keyOf(other, "fill").empty());
    const std::string fill = keyOf(keepsFill ? buffer : other, "fill");
    const bool isWritten = writes(buffer) || writes(other);
    buffer.keys = {buffer.keys[0], buffer.keys[1], {"size", tomlExpression(size)}};
    if (!fill.empty()) buffer.keys.emplace_back("fill", fill);
    if (!fill.empty() && isWritten) buffer.keys.emplace_back("access", tomlString("read_write"));
    if (buffer.comment.empty()) buffer.comment = other.comment;
}

/// Returns the name that it has in the sequence.
std::string addArgument(Guess& sequence, GuessedData data, const std::string& suffix) {
    const auto known = std::ranges::find_if(sequence.data, [&](const GuessedData& each) {
        return each.variable.name == data.variable.name;
    });
    if (known != sequence.data.end() && isSameData(*known, data)) {
        shareBuffer(*known, data);
        return data.variable.name;
    }
    if (known != sequence.data.end())
        data.keys[0].second = tomlString(data.variable.name += suffix);
    return sequence.data.emplace_back(std::move(data)).variable.name;
}

/// A launch that has no use for a macro leaves it fixed, so another launch knows better.
void addQuantity(Guess& sequence, const Quantity& quantity) {
    const auto rank = [](const Quantity& each) {
        return std::pair(each.role, each.origin != Quantity::Origin::Source);
    };
    Quantity* known = sequence.find(quantity.name);
    if (known == nullptr) {
        sequence.quantities.push_back(quantity);
        return;
    }
    const bool changesProblem = known->changesProblem || quantity.changesProblem;
    if (rank(quantity) > rank(*known)) *known = quantity;
    known->changesProblem = changesProblem;
}

void addNew(std::vector<std::string>& into, const std::vector<std::string>& more) {
    for (const std::string& each : more) {
        if (std::ranges::count(into, each) == 0) into.push_back(each);
    }
}

}  // namespace

void shareSizes(std::span<Guess> launches) {
    for (const Guess& from : launches) {
        for (const Quantity& size : from.quantities) {
            if (size.role != Quantity::Role::Scaled) continue;
            for (Guess& to : launches) {
                if (Quantity* same = to.find(size.name)) *same = size;
            }
        }
    }
}

Guess joinLaunches(std::span<const Guess> launches) {
    Guess sequence;
    for (const Guess& launch : launches) {
        std::vector<std::string> arguments;
        for (const GuessedData& data : launch.data) {
            const std::string name = addArgument(sequence, data, launch.suffix);
            if (!data.isSymbol) arguments.push_back(tomlString(name));
        }
        TomlMembers step{{"entry", tomlString(launch.entry)}, {"arguments", tomlList(arguments)}};
        std::ranges::move(launchKeys(launch), std::back_inserter(step));
        sequence.steps.push_back(tomlTable(step));
        for (const Quantity& quantity : launch.quantities) addQuantity(sequence, quantity);
        sequence.bytes = sequence.bytes + launch.bytes;
        addNew(sequence.constraints, launch.constraints);
        addNew(sequence.openTypes, launch.openTypes);
        addNew(sequence.notes, launch.notes);
    }
    // Its largest launch gives the sequence its size.
    sequence.axes = std::ranges::max_element(launches, {}, [](const Guess& launch) {
                        double points = 1;
                        for (const GuessedAxis& axis : launch.axes)
                            points *= axis.extent.value(launch.values());
                        return points;
                    })->axes;
    sequence.notes.emplace_back("The steps share arguments that have the same name and type.");
    return sequence;
}

}  // namespace hone::guessing
