#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/cpp_text.h"
#include "core/export/recipe.h"
#include "core/export/writers.h"

namespace hone {
namespace {

/// Users' text goes only into identifiers and string literals, never into comments.
constexpr std::string_view headerPattern = R"(// SPDX-License-Identifier: MIT
// The best configurations of one kernel, written by `hone export --format header`. Needs C++17.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace tuned {{
namespace {space} {{

inline constexpr std::string_view kernel = {kernel};

// A problem size: n, {{width, height}} or {{width, height, depth}}. {{}} is an unknown one.
struct Size {{
    constexpr Size() = default;
    template <class X, class Y = int, class Z = int>
    constexpr Size(X x, Y y = 1, Z z = 1)
        : axes{{static_cast<long long>(x), static_cast<long long>(y), static_cast<long long>(z)}} {{}}

    std::array<long long, 3> axes{{}};
}};

struct Parameters {{
{parameters}}};
{problem}
struct Options {{
    std::array<const char*, {mostOptions}> items;
    std::size_t count;

    constexpr const char* const* begin() const {{ return items.data(); }}
    constexpr const char* const* end() const {{ return items.data() + count; }}
}};

struct Choice {{
    // Where it was tuned.
    std::string_view device;
    Size size;
    Parameters parameters;
    // 0 if it was not timed.
    double milliseconds;
    // Lines to put before the source, and the compiler's options. Any that follow from the
    // project's constants are as they were at `size`.
    const char* defines;
    Options options;
}};

inline constexpr Choice choices[] = {{
{choices}}};

namespace detail {{

// The length of the start that two names share, and more than any length if they are equal.
constexpr std::size_t likeness(std::string_view one, std::string_view other) {{
    if (one == other) return std::string_view::npos;
    std::size_t length = 0;
    while (length < one.size() && length < other.size() && one[length] == other[length]) ++length;
    return length;
}}

// The factor by which two sizes differ, multiplied over their axes.
constexpr double distance(const Size& one, const Size& other) {{
    double factor = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {{
        if (one.axes[axis] < 1 || other.axes[axis] < 1) return 1e300;
        const double ratio =
            static_cast<double>(one.axes[axis]) / static_cast<double>(other.axes[axis]);
        factor *= ratio > 1 ? ratio : 1 / ratio;
    }}
    return factor;
}}

}}  // namespace detail

// The choice with the nearest size, among those of this device. For a device that was not tuned,
// it is among those whose names start most like it. {nullWhen}
constexpr const Choice* best(std::string_view device, const Size& size{problemArgument}) {{
    const Choice* found = nullptr;
    std::size_t foundLikeness = 0;
    double foundDistance = 0;
    bool first = true;
    for (const Choice& choice : choices) {{
{problemTests}        const std::size_t likeness = detail::likeness(device, choice.device);
        const double distance = detail::distance(size, choice.size);
        if (first || likeness > foundLikeness ||
            (likeness == foundLikeness && distance < foundDistance)) {{
            found = &choice;
            foundLikeness = likeness;
            foundDistance = distance;
            first = false;
        }}
    }}
    return found;
}}

}}  // namespace {space}
}}  // namespace tuned
)";

/// Keywords, and the macros of compilers and of the standard headers that a name might well be.
bool isTakenInCpp(const std::string& name) {
    static const std::vector<std::string_view> words = split(
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
        "char16_t char32_t class compl concept const consteval constexpr constinit const_cast "
        "continue co_await co_return co_yield decltype default delete do double dynamic_cast else "
        "enum explicit export extern false float for friend goto if inline int long mutable "
        "namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
        "register reinterpret_cast requires return short signed sizeof static static_assert "
        "static_cast struct switch template this thread_local throw true try typedef typeid "
        "typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq "
        "std linux unix errno stdin stdout stderr NULL EOF WEOF NAN INFINITY BUFSIZ SIZE_MAX "
        "Parameters Problem",
        ' ');
    return std::ranges::count(words, name) > 0;
}

std::string cppName(std::string_view text) {
    std::string name = identifierFrom(text);
    // Such names are the compiler's.
    if (name.starts_with('_')) name.insert(0, "x");
    return isTakenInCpp(name) ? name + "_" : name;
}

/// A member of the header's Parameters.
struct HeaderField {
    /// Each can hold the values of those before it.
    enum Type : std::uint8_t { Bool, Int, Long, Double, Text };

    static Type typeOf(const Value& value) {
        if (std::holds_alternative<bool>(value.data)) return Bool;
        if (const auto* whole = std::get_if<std::int64_t>(&value.data))
            return std::in_range<std::int32_t>(*whole) ? Int : Long;
        return std::isfinite(value.number()) ? Double : Text;
    }

    [[nodiscard]] std::string declaration() const {
        constexpr std::array types{"bool", "int", "long long", "double", "std::string_view"};
        return optional ? fmt::format("    std::optional<{}> {};\n", types.at(type), member)
                        : fmt::format("    {} {};\n", types.at(type), member);
    }

    [[nodiscard]] std::string literal(const Value* value) const {
        if (value == nullptr) return "std::nullopt";
        if (type == Text) return stringLiteral(value->text());
        if (type == Double) return Value{value->number()}.literal();
        if (type != Bool && typeOf(*value) == Bool) return value->truth() ? "1" : "0";
        return lowerCase(value->literal());
    }

    std::string parameter;
    std::string member;
    Type type = Bool;
    /// Some choices lack it.
    bool optional = false;
};

std::vector<HeaderField> headerFields(std::span<const BestChoice> choices) {
    std::vector<HeaderField> fields;
    for (const BestChoice& choice : choices) {
        for (const Parameter& parameter : choice.run->parameters) {
            auto field = std::ranges::find(fields, parameter.name, &HeaderField::parameter);
            if (field == fields.end()) {
                std::string member = cppName(parameter.name);
                while (std::ranges::count(fields, member, &HeaderField::member) > 0) member += '2';
                field = fields.insert(field, {parameter.name, member});
            }
            // By all of its values, so that the type doesn't change with the winner.
            for (const Value& value : parameter.values)
                field->type = std::max(field->type, HeaderField::typeOf(value));
        }
    }
    for (HeaderField& field : fields) {
        field.optional = std::ranges::any_of(choices, [&](const BestChoice& choice) {
            return choice.value(field.parameter) == nullptr;
        });
    }
    return fields;
}

std::string choiceSource(const BestChoice& choice, const Recipe& recipe,
                         std::span<const HeaderField> fields) {
    const Run& run = *choice.run;
    std::vector<std::string> values;
    for (const HeaderField& field : fields)
        values.push_back(field.literal(choice.value(field.parameter)));
    std::vector<std::string> lines;
    for (const std::string_view line : split(recipe.defines, '\n')) {
        if (!line.empty()) lines.push_back(stringLiteral(std::string(line) + '\n'));
    }
    std::vector<std::string> options;
    for (const std::string& option : recipe.options) options.push_back(stringLiteral(option));
    const double time = choice.result.metrics[metric::Time];
    return fmt::format(
        "    {{{},\n     Size({}),\n     {{{}}},\n     {},\n     {},\n     {{{{{{{}}}}}, {}}}}},\n",
        stringLiteral(run.deviceName),
        fmt::join(
            std::span(run.problemSize).first(std::min<std::size_t>(3, run.problemSize.size())),
            ", "),
        join(values, ", "), Value{std::isfinite(time) ? time : 0.0}.literal(),
        join(lines, "\n     "), join(options, ", "), options.size());
}

}  // namespace

void writeHeader(const Store& store, std::span<const Run> runs, std::ostream& out,
                 std::vector<std::string>& notes) {
    const std::vector<BestChoice> choices = bestChoices(store, runs, notes);
    const std::vector<HeaderField> fields = headerFields(choices);
    std::string table;
    std::size_t mostOptions = 1;
    bool needsGrid = false;
    for (const BestChoice& choice : choices) {
        const Recipe recipe = recipeOf(store, choice);
        table += choiceSource(choice, recipe, fields);
        mostOptions = std::max(mostOptions, recipe.options.size());
        needsGrid |= recipe.needsGrid;
    }
    if (needsGrid) {
        notes.emplace_back(
            "The source names grid_size_x, _y or _z, which depend on the launch; define those "
            "yourself.");
    }

    const std::set<std::string> problemNames = problemParameters(runs);
    std::string parameters;
    std::string problem;
    std::string tests;
    for (const HeaderField& field : fields) {
        parameters += field.declaration();
        if (!problemNames.contains(field.parameter)) continue;
        problem += field.declaration();
        tests += fmt::format("        if (choice.parameters.{0} != problem.{0}) continue;\n",
                             field.member);
    }
    if (!problem.empty())
        problem =
            "\n// The parameters that change the problem.\nstruct Problem {\n" + problem + "};\n";
    const std::string& kernel = runs.front().kernel;
    out << fmt::format(
        headerPattern, fmt::arg("space", cppName(kernel)),
        fmt::arg("kernel", stringLiteral(kernel)), fmt::arg("parameters", parameters),
        fmt::arg("problem", problem), fmt::arg("mostOptions", mostOptions),
        fmt::arg("choices", table),
        fmt::arg("nullWhen",
                 problem.empty() ? "Never null." : "Null for a problem that was not tuned."),
        fmt::arg("problemArgument", problem.empty() ? "" : ", const Problem& problem"),
        fmt::arg("problemTests", tests));
}

}  // namespace hone
