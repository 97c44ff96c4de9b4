#include "core/import/t1_project.h"

#include <fmt/format.h>

#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "core/project/load.h"
#include "core/schedule/bind.h"
#include "core/space/space.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

/// The space, the settings, and the launches of some configurations.
std::string meaningOf(const std::filesystem::path& file) {
    const Kernel kernel = loadKernel(file);
    const Space space(kernel.parameters, kernel.constraints, kernel.constants);
    std::string text = fmt::format(
        "{} {} {} {} {} {} {} {}\n", kernel.name, space.size().text(),
        fmt::join(kernel.defaultConfiguration.value_or(Configuration()), ","),
        kernel.strategy.value_or(""), kernel.budget.value_or(0),
        kernel.timeBudget.value_or(Seconds()).count(), nameOf(kernel.program.source->language),
        fmt::join(kernel.program.options, " "));
    for (const SourceFile& source : kernel.program.source->files) text += source.content;
    for (const Parameter& parameter : kernel.parameters)
        text += fmt::format("{} {} {}\n", parameter.name, Value{parameter.values}.literal(),
                            parameter.changesProblem);
    for (const Expression& constraint : kernel.constraints) text += constraint.text() + "\n";
    const Space::Walk shuffled = space.shuffle(1);
    for (int left = 20; left > 0; --left) {
        const std::optional<Configuration> configuration = shuffled();
        if (!configuration) break;
        Scope scope = kernel.constants;
        bindValues(kernel.parameters, *configuration, scope);
        const Launch launch = bindLaunch(kernel, kernel.program, scope);
        const Geometry& geometry = launch.steps().at(0).geometry;
        text +=
            fmt::format("{} {} {} {}\n", launch.entries.at(0).name, fmt::join(geometry.block, ","),
                        fmt::join(geometry.grid, ","), geometry.sharedBytes);
        for (const BoundArgument& bound : launch.arguments) {
            const Argument& argument = bound.definition;
            text += fmt::format("{} {} {} {} {} {} {} {} {} {} {}\n", argument.name,
                                int(argument.kind), argument.type.name(), int(argument.access),
                                argument.symbol, argument.tolerance.relative.value_or(-1),
                                argument.tolerance.absolute.value_or(-1), bound.count,
                                hashBytes(bound.value).hex(), bound.contentKey.hex(),
                                bound.expectKey.hex());
        }
    }
    return text;
}

}  // namespace

TEST_CASE("a T1 file and its project mean the same, from any folder") {
    const std::string launch = GENERATE(
        R"("ProblemSize": ["1000 * tile", 30], "GridDivY": ["tile", 2],)",
        R"("GlobalSize": {"X": "1000 // tile", "Y": 3}, "LocalSize": {"X": "block_size_x"},)",
        R"("GlobalSize": {"X": 9}, "GlobalSizeType": "OpenCL", "LocalSize": {"X": 2, "Z": 2},)");
    test::TempFolder folder;
    folder.write("in put/k.txt", "#include \"own.h\"");
    folder.write("in put/headers/own.h", "// the header");
    folder.write("in put/x.bin", "12345678");
    const auto t1 =
        folder.write("in put/t.json", R"json({"ConfigurationSpace": {"TuningParameters": [
 {"Name": "block_size_x", "Values": "[2**i for i in range(4)]", "Default": 4},
 {"Name": "tile", "Values": [1, 3]}, {"Name": "kind", "Values": "['a\"b', True, 0.5]"}],
 "Conditions": [{"Expression": "kind != 'a\"b' or tile < block_size_x"}]},
"Search": {"Name": "Deterministic"},
"Budget": [{"Type": "ConfigurationFraction", "BudgetValue": 0.5},
           {"Type": "TuningDuration", "BudgetValue": 90}],
"KernelSpecification": {"Language": "CUDA", "KernelName": "ns::k", "KernelFile": "k.txt",
 "KernelTypeNames": ["float"], "CompilerOptions": ["-DA={1} -I headers"], "Profiling": true,)json" +
                                          launch + R"json(
 "Arguments": [
 {"Name": "x", "Type": "float", "MemoryType": "Vector", "FillType": "BinaryRaw", "DataSource": "x.bin"},
 {"Name": "y", "Type": "custom", "TypeSize": 3, "Size": "max(tile)", "MemoryType": "Vector",
  "FillType": "Random", "FillValue": 9, "RandomSeed": 5, "AccessType": "ReadOnly"},
 {"Type": "float", "MemoryType": "Local", "Size": "tile"},
 {"Name": "no name", "Type": "int32", "MemoryType": "Scalar", "FillValue": "tile + 1"},
 {"Name": "s", "Type": "double", "MemoryType": "Symbol", "FillValue": 2}],
 "ReferenceArguments": [{"TargetName": "x", "FillType": "BinaryRaw", "DataSource": "x.bin",
  "ValidationMethod": "SideBySideRelativeComparison", "ValidationThreshold": 0.01}]}})json");
    REQUIRE(isT1File(t1));
    const ConvertedProject beside = convertT1(t1);
    CHECK(beside.project.filename() == "t.hone.toml");
    CHECK_THAT(join(beside.notes, "\n"), Contains("'Profiling' is passed over"));
    CHECK(meaningOf(beside.project) == meaningOf(t1));
    CHECK(meaningOf(convertT1(t1, folder.path() / "p.hone.toml").project) == meaningOf(t1));
    CHECK_THROWS_WITH(convertT1(t1), Contains("exists already"));
}

TEST_CASE("published T1 files convert, also before their kernels are there") {
    const auto published = test::sharedData("tuner-files/t1");
    if (!published) return;
    for (const auto& entry : std::filesystem::directory_iterator(*published)) {
        INFO(entry.path());
        test::TempFolder folder;
        const auto t1 = folder.write("t.json", readFile(entry.path()));
        const ConvertedProject converted = convertT1(t1);
        CHECK_THAT(converted.notes.at(0), Contains("is missing"));
        for (const char* source : {"convolution_milo.cu", "gemm_milo/common.opencl",
                                   "convolution.cu", "CoulombSum3d.cu", "CudaKernel.cu"})
            folder.write(source, source);
        folder.write("ArgumentData.bin", std::string(4 << 20, 'a'));
        CHECK(meaningOf(converted.project) == meaningOf(t1));
    }
}
