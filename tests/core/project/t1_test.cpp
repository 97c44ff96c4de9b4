#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "core/space/space.h"
#include "tests/core/project/fixture.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;
using Catch::StartsWith;

namespace {

/// The text given to a test starts on line 7, within the KernelSpecification.
struct T1File : TempFolder {
    std::filesystem::path with(const std::string& specification, const std::string& top = "") {
        write("k.cu", "");
        return write("t1.json", "{" + top + R"("ConfigurationSpace": {"TuningParameters": [
            {"Name": "block_size_x", "Type": "int", "Values": "[32 * k for k in range(1, 6)]", "Default": "[64]"},
            {"Name": "f", "Type": "uint", "Values": [3, 5], "Default": 5}],
            "Conditions": [{"Parameters": [], "Expression": "block_size_x > f"}]},
            "KernelSpecification": {"Stream": null,
            "Language": "CUDA", "KernelName": "k", "KernelFile": "k.cu",
            )" + specification + "}}");
    }
};

Launch launchAt64(const Kernel& kernel) {
    return launchOf(kernel, kernel.program, {{"block_size_x", whole(64)}, {"f", whole(3)}});
}

}  // namespace

TEST_CASE_METHOD(T1File, "Kernel Tuner's dialect is read") {
    const Kernel kernel = loadKernel(with(R"json(
        "ProblemSize": [1000, 7], "GridDivX": ["block_size_x", "f"], "GridDivY": [],
        "GlobalSize": {"X": "1"}, "LocalSize": {"X": "1"},
        "Arguments": [{"Name": "w", "Type": "float", "MemoryType": "Vector", "MemType": "Constant",
            "AccessType": "ReadOnly", "FillType": "Random", "Size": "ProblemSize[1] + max(f)"}])json"));
    CHECK(launchAt64(kernel) == Launch{64, 1, 1, 6, 7, 1});
    CHECK(kernel.defaultConfiguration == Configuration{1, 1});
    CHECK(kernel.arguments.at(0).size.integer(kernel.constants) == 12);
    CHECK(kernel.arguments[0].symbol == "w");
    CHECK(kernel.arguments[0].fill.kind == Fill::Kind::Normal);
    CHECK_FALSE(kernel.parameters[0].changesProblem);
    CHECK(kernel.parameters[1].changesProblem);
    CHECK_THAT(join(kernel.notes, "\n"), Contains("GlobalSize and LocalSize are passed over"));
}

TEST_CASE_METHOD(T1File, "KTT's dialect is read") {
    write("data.bin", "12345678");
    const Kernel kernel = loadKernel(with(R"(
        "GlobalSize": {"X": 1000, "Y": "f"}, "LocalSize": {"X": "block_size_x"},
        "GlobalSizeType": "OpenCL", "KernelTypeNames": ["float", "int"], "SharedMemory": 16,
        "Arguments": [
            {"Type": "float", "MemoryType": "Vector", "Size": 2, "FillType": "Random",
             "FillValue": 20.0, "RandomSeed": 4, "AccessType": "ReadOnly"},
            {"Type": "double", "MemoryType": "Local", "Size": "f"},
            {"Name": "out", "Type": "float", "MemoryType": "Vector", "Size": 2,
             "FillType": "Constant", "FillValue": 0, "AccessType": "WriteOnly"},
            {"Name": "s", "Type": "int32", "MemoryType": "Symbol", "FillValue": 3}],
        "ReferenceArguments": [{"Name": "r", "TargetName": "out", "FillType": "BinaryRaw",
            "DataSource": "data.bin", "ValidationMethod": "SideBySideComparison",
            "ValidationThreshold": 0.5}])",
                                          R"("Search": {"Name": "Deterministic"}, "Budget": [
        {"Type": "ConfigurationCount", "BudgetValue": 8}, {"Type": "TuningDuration", "BudgetValue": 9},
        {"Type": "ConfigurationFraction", "BudgetValue": 0.3}],)"));
    CHECK(launchAt64(kernel) == Launch{64, 1, 1, 16, 3, 1});
    CHECK(kernel.program.steps[0].entry == "k<float, int>");
    CHECK(kernel.program.steps[0].sharedBytes.integer({{"f", whole(3)}}) == 40);
    REQUIRE(kernel.arguments.size() == 3);
    CHECK(kernel.arguments[0].fill.second.number({}) == 20);
    CHECK(kernel.arguments[0].fill.seed == 4);
    const Argument& out = kernel.arguments[1];
    CHECK(out.access == Access::Write);
    CHECK(out.fill.kind == Fill::Kind::Formula);
    CHECK(*kernel.dataFiles.at(out.expect.file) == "12345678");
    CHECK(out.tolerance.absolute == 0.5);
    CHECK(kernel.arguments[2].kind == Argument::Kind::Symbol);
    CHECK(kernel.strategy == "exhaustive");
    CHECK(kernel.budget == 3U);
    CHECK(kernel.timeBudget == Seconds(9));
}

TEST_CASE_METHOD(T1File, "a mistake in a T1 file is reported at its line") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {R"("ProblemSize": [1,])", "not valid JSON"},
        {R"("ProblemSize": 1, "ProblemSize": 2)", "twice"},
        {"\"ProblemSize\": 1, \"KernelTypeNames\": 4\n", "must be text"},
        {R"("ProblemSize": 1, "Argumnts": [])", "did you mean 'Arguments'"},
        {R"("GlobalSize": {"X": 1}, "LocalSize": {"X": "block_size"})", "mean 'block_size_x'"},
        {R"("ProblemSize": 1, "ReferenceArguments": [{"TargetName": "y"}])", "no argument 'y'"},
    }));
    CHECK_THAT(refusal(with(text)), StartsWith("7: ") && Contains(cause));
}

TEST_CASE("published T1 files give their spaces without their kernels") {
    const auto [name, size] = GENERATE(table<std::string, long double>({
        {"tuner-files/t1/hub-convolution.json", 4362},
        {"tuner-files/t1/hub-gemm.json", 116928},
        {"tuner-files/t1/ktt-vector-add.json", 4},
        {"space-definitions/atf_prl_2x2.json", 1200},
    }));
    const auto file = sharedData(name);
    if (!file) return;
    const Kernel kernel = loadKernel(*file, {.spaceOnly = true});
    CHECK(Space(kernel.parameters, kernel.constraints, kernel.constants).size().value == size);
}

TEST_CASE("published T1 files load once their kernels are there") {
    const auto [name, source, count] = GENERATE(table<std::string, std::string, std::size_t>({
        {"hub-convolution.json", "convolution_milo.cu", 3},
        {"hub-gemm.json", "gemm_milo/common.opencl", 7},
        {"kernel-tuner-vector-add.json", "convolution.cu", 3},
        {"ktt-coulomb3d.json", "CoulombSum3d.cu", 9},
    }));
    const auto file = sharedData("tuner-files/t1/" + name);
    if (!file) return;
    TempFolder folder;
    folder.write(source, "");
    CHECK(loadKernel(folder.write(name, readFile(*file))).arguments.size() == count);
}
