#include <fmt/core.h>

#include <algorithm>

#include "core/authoring/guessing/guess.h"

namespace hone::guessing {
namespace {

/// Takes the arguments from the source's own launch, or else from their defaults. A value is given
/// a name of its own in the project, since a macro with the same name would break the declaration.
void readTemplate(Guess& guess) {
    std::vector<std::string> arguments;
    for (const Variable& parameter : guess.kernel.templateParameters) {
        const auto& launched = guess.site.templateArguments;
        const Tokens written =
            arguments.size() < launched.size() ? launched[arguments.size()] : Tokens();
        if (parameter.type.empty()) {
            Tokens type = guess.declared.resolved({.type = written}).type;
            if (written.empty() || !guess.declared.elementOf({.type = type}, true))
                type = parameter.initial;
            if (type.empty()) {
                type = {"float"};
                guess.notes.push_back(
                    fmt::format("The type {} is taken as float.", parameter.name));
            }
            guess.declared.aliases[parameter.name] = {.type = type};
            arguments.push_back(join(type, " "));
            continue;
        }
        std::optional<std::int64_t> given = constantValue(parameter.initial);
        if (const Polynomial value =
                traceValue(guess.declared, written, guess.input, guess.site.before);
            value.terms().empty() || guess.isNamed(value)) {
            given = static_cast<std::int64_t>(value.value(guess.values()));
        }
        const bool isFlag = parameter.type == Tokens{"bool"};
        Quantity quantity =
            quantityOf({.name = parameter.name,
                        .origin = given ? Macro::Origin::Guarded : Macro::Origin::Undefined,
                        .value = given.value_or(0),
                        .inCondition = isFlag,
                        .inCode = !isFlag});
        quantity.name = guess.unusedName("template_" + parameter.name + guess.suffix);
        quantity.origin = Quantity::Origin::Template;
        guess.input.known[parameter.name] = Polynomial::symbol(quantity.name);
        arguments.push_back(quantity.name);
        guess.quantities.push_back(std::move(quantity));
    }
    guess.entry = guess.kernel.qualifiedName;
    if (!arguments.empty()) guess.entry += fmt::format("<{}>", join(arguments, ", "));
}

ElementType elementTypeOf(Guess& guess, const Variable& variable) {
    if (const auto element = guess.declared.elementOf(variable, guess.isCuda)) return *element;
    const std::string type = join(variable.type, " ");
    if (type.empty()) {
        throw InputError(fmt::format("argument {} of {} has no type and name that Hone can read",
                                     guess.data.size() + 1, guess.kernel.name));
    }
    if (type == "void" && variable.pointers > 0) return {};
    const bool looksLikeMacro =
        variable.type.size() == 1 && !guess.declared.isType(type) &&
        std::ranges::none_of(type, [](unsigned char letter) { return std::islower(letter) != 0; });
    if (!looksLikeMacro && !isAmong(type, "real real_t dtype data_t value_t scalar_t")) {
        throw InputError(fmt::format(
            "'{}' of {} has the type '{}', which Hone cannot fill; it passes numbers, vectors and "
            "plain structs of them",
            variable.name, guess.kernel.name, type));
    }
    guess.declared.aliases[type] = {.type = {"float"}};
    guess.openTypes.push_back(type);
    std::erase_if(guess.quantities, [&](const Quantity& each) { return each.name == type; });
    guess.notes.push_back(fmt::format("The type {} is never defined; it is taken as float.", type));
    return {};
}

void addData(Guess& guess, const Variable& written, bool isSymbol) {
    Variable variable = guess.declared.resolved(written);
    if (variable.name.empty()) variable.name = fmt::format("unnamed_{}", guess.data.size() + 1);
    if (variable.pointers > (isSymbol ? 0 : 1)) {
        throw InputError(fmt::format("'{}' of {} holds pointers, which Hone cannot fill",
                                     variable.name, guess.kernel.name));
    }
    const ElementType element = elementTypeOf(guess, variable);
    guess.data.push_back({std::move(variable), element, isSymbol});
}

void nameScalar(Guess& guess, GuessedData& scalar) {
    const std::string& name = scalar.variable.name;
    const Hint hint = hintOf(name);
    const std::size_t axis = axisOf(name).value_or(0);
    if (const unsigned lanes = scalar.element.type.lanes; lanes > 1 && lanes <= 4) {
        for (const char lane : std::string_view("xyzw", lanes)) {
            const std::string& own = scalar.lanes.emplace_back(guess.unusedName(name + '_' + lane));
            guess.input.known[name + '.' + lane] = Polynomial::symbol(own);
            guess.quantities.push_back({.name = own, .origin = Quantity::Origin::Argument});
        }
        guess.input.known[name] = Polynomial::symbol(Polynomial::unknown);
        return;
    }
    if (hint == Hint::Block || hint == Hint::Blocks) {
        const bool block = hint == Hint::Block;
        scalar.value = fmt::format("{}_size_{}", block ? "block" : "grid", "xyz"[axis]);
        guess.input.known[name] =
            Polynomial::symbol((block ? traced::block : traced::grid) + std::to_string(axis));
        return;
    }
    scalar.value = guess.unusedName(name);
    guess.input.known[name] = Polynomial::symbol(scalar.value);
    guess.quantities.push_back(
        {.name = scalar.value, .origin = Quantity::Origin::Argument, .hint = hint});
}

/// Whether it is a factor of an index or bounds one, which a mere term of an index doesn't do.
bool measuresSomething(const Usage& usage, const std::string& symbol) {
    const auto has = [&](const Polynomial& value, std::size_t leastSymbols) {
        return std::ranges::any_of(value.terms(), [&](const Term& term) {
            return term.has(symbol) && term.powers.size() >= leastSymbols;
        });
    };
    return std::ranges::any_of(usage.accesses, [&](auto& each) { return has(each.index, 2); }) ||
           std::ranges::any_of(usage.loops, [&](auto& each) { return has(each.bound, 1); }) ||
           std::ranges::any_of(usage.comparisons, [&](auto& each) {
               return each.value.mentions(traced::group) && has(each.bound, 1);
           });
}

void valueScalar(Quantity& quantity, const Usage& usage) {
    switch (quantity.hint) {
    case Hint::Offset:
    case Hint::Switch:
    case Hint::Setting:
        quantity.value = 0;
        break;
    case Hint::Step:
    case Hint::Unroll:
    case Hint::Tile:
        break;
    case Hint::Small:
        quantity.value = 3;
        break;
    case Hint::Bins:
        quantity.value = 256;
        quantity.isExtent = true;
        break;
    default:
        if (quantity.hint == Hint::Size || measuresSomething(usage, quantity.name)) {
            quantity.role = Quantity::Role::Scaled;
            quantity.value = 1024;
            quantity.isExtent = true;
        }
    }
}

bool reaches(const Guess& guess, const std::string& name) {
    return traceUsage(guess.declared, guess.kernel.body, {}).names.contains(name);
}

}  // namespace

void readSignature(Guess& guess) {
    guess.site = findLaunchSite(guess.declared, guess.kernel.name);
    readTemplate(guess);
    for (const Variable& parameter : guess.kernel.parameters) addData(guess, parameter, false);
    for (const Variable& symbol : guess.declared.symbols) {
        if (guess.isCuda && reaches(guess, symbol.name)) addData(guess, symbol, true);
    }
    for (GuessedData& each : guess.data) {
        const std::string& name = each.variable.name;
        const DataType type = each.element.type;
        const bool whole = !isFloat(type.scalar) && type.scalar != ScalarType::Bool;
        if (each.isArray()) {
            guess.input.known[name] = Polynomial::symbol(traced::address + name);
            if (whole) guess.input.integerBuffers.insert(name);
        } else if (whole) {
            nameScalar(guess, each);
        } else {
            each.value = isFloat(type.scalar) ? "0.5" : "0";
            guess.input.known[name] = Polynomial::symbol(Polynomial::unknown);
        }
    }
    guess.usage = traceUsage(guess.declared, guess.kernel.body, guess.input);
    for (Quantity& quantity : guess.quantities) {
        if (quantity.origin == Quantity::Origin::Argument) valueScalar(quantity, guess.usage);
    }
}

}  // namespace hone::guessing
