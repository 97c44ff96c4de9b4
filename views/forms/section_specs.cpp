#include "views/forms/section_specs.h"

#include "core/project/language.h"
#include "core/search/strategy.h"

namespace hone {
namespace {

using Look = FieldSpec::Look;

FieldSpec nameField(const QString& tip, int stretch) {
    return {"Name", {}, tip, {}, Notation::Name, Look::Line, stretch, {}, true};
}

FieldSpec requiredField(const QString& label, KeyPath key, const QString& tip, int stretch,
                        Notation notation = Notation::Expression) {
    return {label, std::move(key), tip, {}, notation, Look::Line, stretch, {}, true};
}

FieldSpec choiceField(const QString& label, KeyPath key, const QString& tip, const QString& hint,
                      QStringList choices, Notation notation = Notation::Text) {
    return {label, std::move(key), tip, hint, notation, Look::Choice, 1, std::move(choices)};
}

FieldSpec forRoles(FieldSpec field, QStringList roles) {
    field.roles = std::move(roles);
    return field;
}

std::vector<FieldSpec> withTolerances(std::vector<FieldSpec> fields, const QString& hint) {
    fields.push_back({"Relative tolerance",
                      {"tolerance", "relative"},
                      "How far an element may be off, as a share of its right value.",
                      hint,
                      Notation::Literal});
    fields.push_back({"Absolute tolerance",
                      {"tolerance", "absolute"},
                      "How far an element may be off, whatever its value.",
                      hint,
                      Notation::Literal});
    return fields;
}

/// What arguments and symbols share.
std::vector<FieldSpec> dataColumns() {
    return {requiredField("Name", {"name"}, "Its name in expressions and saved files.", 4,
                          Notation::Text),
            requiredField("Type", {"type"},
                          "Of one element: float32, bfloat16, float8_e4m3, int64, float32x4,\n"
                          "a C name such as double, or a parameter whose values are types.",
                          3, Notation::Text),
            {.label = "Size",
             .key = {"size"},
             .tip = "In elements. It may name constants and parameters.",
             .stretch = 5},
            {.label = "Fill",
             .key = {"fill"},
             .tip = "The content before the launch: random, uniform(a, b), integers(a, b),\n"
                    "normal(mean, deviation), a number, a formula of i, or a .npy file.\n"
                    "Leave it empty for a pure output.",
             .hint = "output",
             .stretch = 4}};
}

FieldSpec seedField() {
    return {"Seed", {"seed"}, "Of a random fill.", "from the name", Notation::Literal};
}

SectionSpec constantsSection() {
    return {.title = "Constants",
            .tip = "Sizes and other fixed values, which every expression may name.",
            .startsOpen = true,
            .collection = Collection::Constants,
            .noun = "constant",
            .row = {{nameField("Renaming it also changes the expressions that use it.", 2),
                     requiredField("Value", {},
                                   "A number, or an expression over earlier constants.", 3)}}};
}

SectionSpec parametersSection() {
    const FieldSpec byDefault{
        .label = "Default",
        .key = {"default"},
        .tip =
            "The value that you would use without tuning. Speed-ups are measured against the\n"
            "default configuration, and with no other reference its outputs count as right.",
        .hint = "first",
        .notation = Notation::Literal,
        .stretch = 2,
        .byEntryName = true};
    const FieldSpec changes{.label = "Changes the problem",
                            .key = {"changes_problem"},
                            .tip =
                                "Its value changes the right answer, as a filter's size does,\n"
                                "so each value is checked against a reference of its own.",
                            .notation = Notation::Literal,
                            .look = Look::Flag};
    const FieldSpec inReference{.label = "In the reference",
                                .key = {"reference", "parameters"},
                                .tip = "Its value in the reference kernel, if there is one.",
                                .hint = "the default",
                                .notation = Notation::Literal,
                                .byEntryName = true};
    return {.title = "Parameters",
            .tip = "What Hone varies. Each becomes a macro of the kernel.",
            .startsOpen = true,
            .collection = Collection::Parameters,
            .noun = "parameter",
            .row = {{nameField("The macro's name in the kernel.", 5),
                     requiredField("Values", {"values"},
                                   "Values between commas, with text in quotes,\n"
                                   "or an expression such as range(16, 257, 16).",
                                   8, Notation::Values),
                     byDefault},
                    {changes, inReference}},
            .tables = {"default"}};
}

SectionSpec constraintsSection() {
    return {.title = "Constraints",
            .tip = "Only configurations that meet all of these are tried.",
            .startsOpen = true,
            .collection = Collection::Constraints,
            .noun = "constraint",
            .row = {{requiredField("Condition", {},
                                   "Over parameters and constants, in Python's syntax:\n"
                                   "32 <= block_size_x * block_size_y <= 1024",
                                   1)}}};
}

SectionSpec launchSection() {
    return {.title = "Launch",
            .tip = "The grid and the block. Separate x, y and z with commas.",
            .startsOpen = true,
            .settings = {{"Problem size",
                          {"problem_size"},
                          "What the grid must cover, for each axis: width, height",
                          {},
                          Notation::List},
                         {"Block",
                          {"block"},
                          "Threads of a block (a work-group), for each axis.",
                          "block_size_x, _y and _z",
                          Notation::List},
                         {"A block covers",
                          {"grid_divisors"},
                          "How much of the problem one block covers, for each axis.",
                          "one point for each thread",
                          Notation::List},
                         {"Grid",
                          {"grid"},
                          "Blocks of the grid, where no problem size gives them.",
                          "enough to cover the problem",
                          Notation::List},
                         {"Shared bytes", {"shared_bytes"}, "Dynamic shared memory.", "0"}}};
}

SectionSpec stepsSection() {
    const QStringList launch{"launch"};
    std::vector<FieldSpec> details = launchSection().settings;
    for (FieldSpec& field : details) {
        field.roles = launch;
        field.hint = "as under Launch";
    }
    return {
        .title = "Steps",
        .tip = "Several launches, which are checked, timed and tuned as one.",
        .startsOpen = true,
        .collection = Collection::Steps,
        .noun = "step",
        .row = {.columns = {forRoles(requiredField("Function", {"entry"},
                                                   "The kernel that this step launches.", 2,
                                                   Notation::Text),
                                     launch),
                            {.label = "Arguments",
                             .key = {"arguments"},
                             .tip = "Names of arguments and buffers, or scalars such as int32(n).",
                             .hint = "all, in their order",
                             .notation = Notation::Words,
                             .stretch = 3,
                             .roles = launch},
                            forRoles({"Kind",
                                      {},
                                      "Loops and swaps are edited in the project's text.",
                                      {},
                                      Notation::Role,
                                      Look::Caption,
                                      5},
                                     {"loop", "swap"})},
                .details = std::move(details),
                .movable = true}};
}

SectionSpec furtherLaunchSection() {
    return {.title = "Clusters and threads",
            .tip = "Launches that only some devices have.",
            .settings = {{"Cluster",
                          {"cluster"},
                          "Blocks of a thread-block cluster, for each axis.",
                          "none",
                          Notation::List},
                         {"Cooperative",
                          {"cooperative"},
                          "true launches so that the whole grid can synchronise.",
                          "false",
                          Notation::Literal},
                         {"Starts early",
                          {"starts_early"},
                          "true lets it start before the launch ahead of it ends.\nIt must call "
                          "hone_start_early() first.",
                          "false",
                          Notation::Literal},
                         {"OpenMP threads",
                          {"threads"},
                          "Of a host function. It may name parameters.",
                          "the runtime's"}}};
}

SectionSpec compilingSection() {
    QStringList languages{QString()};
    for (const std::string_view name : languageNames) languages << QString::fromUtf8(name);
    return {.title = "Compiling",
            .tip = "What the source is, and what compiles it.",
            .settings = {
                {"Function",
                 {"entry"},
                 "Any C++ name, such as blas::scale<float, tile>.",
                 "the kernel's name",
                 Notation::Text},
                {"Include folders",
                 {"include"},
                 "Folders with your headers, between commas, relative to the project.",
                 "only the source's",
                 Notation::Words},
                {"Options",
                 {"options"},
                 "For the compiler, between commas: -DNDEBUG, -maxrregcount={limit}\nQuote one "
                 "that holds a comma.",
                 "none",
                 Notation::Words},
                choiceField("Language", {"language"}, "It decides which devices run the kernel.",
                            "from the extension", languages),
                choiceField("Compiler", {"compiler"},
                            "For sources that the run-time compiler rejects,\nand for host code "
                            "that drives a GPU.",
                            "Hone's choice", {"", "nvcc", "hipcc"})}};
}

FieldSpec memoryField() {
    return choiceField("Memory", {"memory"},
                       "Pinned is page-locked host memory that the device can reach.", "device",
                       {"", "pinned"});
}

FieldSpec accessField() {
    return choiceField(
        "Access", {"access"},
        "What the kernel does with it. Only what it writes is checked,\nand nothing of scratch.",
        "as the fill implies", {"", "read", "write", "read_write", "scratch"});
}

std::vector<FieldSpec> viewFields() {
    return {forRoles(requiredField("Texture of", {"texture"}, "The buffer that it reads.", 1,
                                   Notation::Text),
                     {"texture"}),
            forRoles(requiredField("Map of", {"tensor_map"}, "The buffer that it describes.", 1,
                                   Notation::Text),
                     {"tensor map"}),
            forRoles({"Shape",
                      {"shape"},
                      "Elements along each axis, the contiguous one first.",
                      {},
                      Notation::List},
                     {"texture", "tensor map"}),
            forRoles({"Box", {"box"}, "The tile that one copy moves.", {}, Notation::List},
                     {"tensor map"}),
            forRoles({"Swizzle", {"swizzle"}, "0, 32, 64 or 128 bytes.", "0"}, {"tensor map"}),
            forRoles(choiceField("Filter", {"filter"}, "What a read between elements gives.",
                                 "point", {"", "linear"}),
                     {"texture"}),
            forRoles(choiceField("Edge", {"edge"}, "What a read outside its shape gives.", "clamp",
                                 {"", "border", "wrap", "mirror"}),
                     {"texture"})};
}

SectionSpec argumentsSection() {
    const QStringList plainRoles{"buffer", "scalar", "local"};
    std::vector<FieldSpec> columns = dataColumns();
    columns[1].roles = plainRoles;
    columns[2].roles = {"buffer", "local"};
    columns[3].roles = {"buffer"};
    columns.push_back(forRoles(
        requiredField("Value", {"value"}, "It may name constants and parameters.", 9), {"scalar"}));
    columns.push_back(forRoles({"Kind",
                                {},
                                "A struct's fields are edited in the project's text.",
                                {},
                                Notation::Role,
                                Look::Caption,
                                12},
                               {"struct", "texture", "tensor map"}));
    std::vector<FieldSpec> details{
        forRoles(choiceField("Kind", {},
                             "A pointer to device memory, a value, or OpenCL's local memory.", {},
                             plainRoles, Notation::Role),
                 plainRoles),
        forRoles(accessField(), {"buffer"}), forRoles(memoryField(), {"buffer"}),
        forRoles(seedField(), {"buffer"}),
        forRoles({"Symbol",
                  {"symbol"},
                  "A CUDA __constant__ variable that gets the same content.",
                  "none",
                  Notation::Text},
                 {"buffer"})};
    std::ranges::move(viewFields(), std::back_inserter(details));
    return {.title = "Arguments",
            .tip = "The kernel's arguments, in the order of its signature.",
            .startsOpen = true,
            .collection = Collection::Arguments,
            .noun = "argument",
            .row = {.columns = std::move(columns), .details = std::move(details), .movable = true}};
}

SectionSpec buffersSection() {
    return {.title = "Further buffers",
            .tip = "Buffers that only textures, tensor maps and steps name.",
            .collection = Collection::Buffers,
            .noun = "further buffer",
            .row = {dataColumns(), {accessField(), memoryField(), seedField()}}};
}

SectionSpec symbolsSection() {
    std::vector<FieldSpec> columns = dataColumns();
    columns[3].hint.clear();
    return {.title = "Symbols",
            .tip = "CUDA __constant__ and __device__ variables to fill before the launch.",
            .collection = Collection::Symbols,
            .noun = "symbol",
            .row = {std::move(columns), {seedField()}}};
}

SectionSpec checkingSection() {
    const FieldSpec buffer{"Buffer", {"name"}, {}, {}, Notation::Text, Look::Caption};
    const FieldSpec expect{.label = "Expected",
                           .key = {"expect"},
                           .tip =
                               "Its right content after the launch: a formula of the index i,\n"
                               "such as y[i] + a * x[i], or a .npy file.",
                           .hint = "as the reference leaves it",
                           .stretch = 3};
    return {
        .title = "Checking",
        .tip =
            "How Hone knows that a result is right.\n"
            "With nothing here, the default configuration is the reference.",
        .collection = Collection::Arguments,
        .noun = "buffer",
        .row = {.columns = {buffer, expect},
                .details = withTolerances(
                    {{"Where",
                      {"where"},
                      "The elements that the formula speaks of. The others must stay untouched.",
                      "everywhere"},
                     {"Statement",
                      {"check"},
                      "About the whole buffer after the launch: sum(partial) == sum(x)",
                      "none"}},
                    "the kernel's"),
                .removable = false},
        .onlyBuffers = true,
        .settings = withTolerances(
            {{"Reference kernel",
              {"reference", "entry"},
              "A plain kernel with the same arguments, whose outputs are the right ones.",
              "the default configuration",
              Notation::Text},
             {"Reference source",
              {"reference", "source"},
              "The file that holds the reference kernel.",
              "the kernel's file",
              Notation::Text},
             {.label = "Measure errors",
              .key = {"errors"},
              .tip = "Store each result's error against the reference.\nLow-precision types turn "
                     "this on by themselves.",
              .notation = Notation::Literal,
              .look = Look::Flag}},
            "to suit the type and the data"),
        .tables = {"reference", "tolerance"}};
}

SectionSpec metricsSection() {
    return {.title = "Metrics",
            .tip = "Further numbers to work out for each result.",
            .collection = Collection::Metrics,
            .noun = "metric",
            .row = {{nameField("Its name in expressions and exports.", 2),
                     requiredField("Formula", {"formula"},
                                   "It may name constants, parameters, built-in metrics\n"
                                   "such as time_ms and registers, and earlier ones of yours.",
                                   4)},
                    {{"Unit", {"unit"}, "For tables and plots.", "none", Notation::Text},
                     {"Label", {"label"}, "For tables and plots.", "the name", Notation::Text},
                     choiceField("Better", {"better"}, "Which way is better.",
                                 "as the unit implies", {"", "lower", "higher"})}},
            .settings = {{"Bytes moved",
                          {"bytes"},
                          "The least that one launch must read and write. It gives gb_per_s.",
                          "unknown"},
                         {"Operations",
                          {"flops"},
                          "The floating-point operations of one launch. They give gflop_per_s.",
                          "unknown"},
                         choiceField("Energy", {"energy"},
                                     "Measure energy_mj and power_w. With true, only for results\n"
                                     "that could reach the front of time and energy.",
                                     "if a formula or objective names it",
                                     {"", "true", "\"all\"", "false"}, Notation::Literal),
                         {"Counters",
                          {"counters"},
                          "Hardware counters to store as metrics, between commas, such as\n"
                          "dram__bytes_read.sum; or true for the set that fits one pass.",
                          "none",
                          Notation::List}}};
}

SectionSpec objectivesSection() {
    return {.title = "Objectives and limits",
            .tip = "What makes a result the best.",
            .collection = Collection::Limits,
            .noun = "limit",
            .row = {{requiredField("Limit", {}, "A result wins only if this holds: registers <= 64",
                                   1)}},
            .settings = {
                {"Objectives",
                 {"objective"},
                 "The metric to optimise. With several, between commas,\n"
                 "Hone searches for their Pareto front.",
                 "time_ms",
                 Notation::List},
                choiceField("Comparable", {"comparable"},
                            "Whether the objective ranks different problems fairly,\n"
                            "so that there is one winner over them all.",
                            "where higher is better", {"", "true", "false"}, Notation::Literal)}};
}

SectionSpec budgetSection() {
    QStringList strategies{QString()};
    for (const std::string& name : strategyNames()) strategies << QString::fromStdString(name);
    return {.title = "Budget",
            .tip = "How to search, and when to stop.",
            .settings = {choiceField("Strategy", {"search", "strategy"},
                                     "How the next configuration is chosen.", "Hone's choice",
                                     strategies),
                         {"Configurations",
                          {"search", "budget"},
                          "Try at most this many.",
                          "no limit",
                          Notation::Literal},
                         {"Time",
                          {"search", "time"},
                          "Search for at most this long, such as 60s or 5m.",
                          "no limit",
                          Notation::Text},
                         {"Search seed",
                          {"search", "seed"},
                          "Another seed gives another search.",
                          "0",
                          Notation::Literal},
                         {"Time-out",
                          {"timeout"},
                          "For one launch, such as 500ms or 2s.",
                          "10s",
                          Notation::Text}},
            .tables = {"search"}};
}

}  // namespace

std::vector<SectionSpec> sectionSpecs() {
    return {constantsSection(), parametersSection(),   constraintsSection(), launchSection(),
            stepsSection(),     argumentsSection(),    buffersSection(),     symbolsSection(),
            checkingSection(),  metricsSection(),      objectivesSection(),  budgetSection(),
            compilingSection(), furtherLaunchSection()};
}

}  // namespace hone
