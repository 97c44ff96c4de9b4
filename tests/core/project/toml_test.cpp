#include <catch2/catch.hpp>

#include "core/data/npy.h"
#include "core/space/space.h"
#include "tests/core/project/fixture.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;
using Catch::StartsWith;

namespace {

/// The text given to a test starts on line 7.
struct Project : TempFolder {
    std::filesystem::path with(const std::string& text) {
        write("k.cu", "__global__ void k() {}\n");
        return write("k.hone.toml",
                     "[constants]\nn = 1000\nhalf = 'n // 2'\n"
                     "[kernel.k]\nsource = 'k.cu'\nproblem_size = ['n', 30]\n" +
                         text);
    }
    Kernel load(const std::string& text) { return loadKernel(with(text)); }
    Argument buffer(const std::string& keys) {
        return load("arguments = [{name = 'x', " + keys + "}]").arguments.at(0);
    }
};

std::string npyOf(const std::vector<double>& numbers) {
    return formatNpy({ScalarType::Float64,
                      {numbers.size()},
                      {reinterpret_cast<const char*>(numbers.data()), 8 * numbers.size()}});
}

}  // namespace

TEST_CASE_METHOD(Project, "parameters keep the order written") {
    const Kernel kernel = load(R"(default = {mid = "b"}
        [kernel.k.parameters]
        zeta = "[half * k for k in range(1, 3)]"
        alpha = {values = [3, 1, 3], changes_problem = true}
        mid = ["a", "b"])");
    REQUIRE(kernel.defaultConfiguration);
    CHECK(describe(kernel.parameters, kernel.defaultConfiguration.value()) ==
          "zeta=500, alpha=3, mid=b");
    CHECK(kernel.parameters[1].changesProblem);
    CHECK(kernel.parameters[1].values == std::vector{whole(3), whole(1)});
}

TEST_CASE_METHOD(Project, "a replaced constant reaches those that follow from it") {
    CHECK(loadKernel(with(""), {.constants = {{"n", whole(8)}}}).constants.at("half") == whole(4));
    CHECK_THAT(refusal(with(""), {.constants = {{"halt", whole(8)}}}), Contains("mean 'half'"));
}

TEST_CASE_METHOD(Project, "the launch follows Kernel Tuner's rules") {
    const auto launch = [&](const std::string& text) {
        const Kernel kernel = load(text);
        return launchOf(kernel, kernel.program, {{"BLOCK_SIZE_Y", whole(4)}});
    };
    CHECK(launch("") == Launch{256, 1, 1, 4, 30, 1});
    CHECK(launch("parameters = {BLOCK_SIZE_Y = [4]}") == Launch{256, 4, 1, 4, 8, 1});
    CHECK(launch("grid_divisors = [['block_size_x / 100', 3], []]") ==
          Launch{256, 1, 1, 167, 30, 1});
    CHECK(launch("block = [8, 2]\ngrid = ['n // block_size_x']") == Launch{8, 2, 1, 125, 1, 1});
}

TEST_CASE_METHOD(Project, "a reference inherits all but the grid divisors") {
    const Kernel kernel = load(R"(options = ["-DT={tile * 2}"]
        defines = ["n"]
        grid_divisors = ["block_size_x * tile"]
        parameters = {block_size_x = [32], tile = [2, 4], f = {values = [3], changes_problem = true}}
        default = {tile = 4}
        reference = {entry = "plain", parameters = {block_size_x = 100}}
        arguments = [{name = "y", type = "float", size = 1}])");
    const auto& [program, values] = kernel.reference.value();
    CHECK(values == Scope{{"block_size_x", whole(100)}, {"tile", whole(4)}});
    CHECK(launchOf(kernel, program, values) == Launch{100, 1, 1, 10, 30, 1});
    CHECK(program.steps[0].entry == "plain");
    CHECK(program.source == kernel.program.source);
    CHECK(program.defines.at(0).first == "n");
    CHECK(expandOption(program.options.at(0), values, {}) == "-DT=8");
    CHECK(expandOption("-DL={{{tile}}}", values, {}) == "-DL={4}");
}

TEST_CASE_METHOD(Project, "access follows from the fill and the expectation") {
    CHECK(buffer("type = 'float', size = 4").access == Access::Write);
    CHECK(buffer("type = 'float', size = 4, fill = 1").access == Access::Read);
    CHECK(buffer("type = 'float', size = 4, fill = 1, expect = 'x[i]'").access ==
          Access::ReadWrite);
    CHECK(buffer("type = 'float', size = 4, fill = 0, check = 'sum(x) == n'").access ==
          Access::ReadWrite);
}

TEST_CASE_METHOD(Project, "fills are told apart") {
    CHECK(buffer("type = 'float', size = 4, fill = 'random'").fill.kind == Fill::Kind::Uniform);
    CHECK(buffer("type = 'int', size = 4, fill = 'random'").fill.kind == Fill::Kind::Integers);
    CHECK(buffer("type = 'int', size = 4, fill = 'min(i, 2)'").fill.kind == Fill::Kind::Formula);
    const Fill fill =
        buffer("type = 'float', size = 4, fill = 'sorted(normal(max(1, n), 2))', seed = 9").fill;
    CHECK(fill.kind == Fill::Kind::Normal);
    CHECK(fill.first.text() == "max(1, n)");
    CHECK(fill.sorted);
    CHECK(fill.seed == 9);

    const Kernel kernel =
        load(R"(arguments = [{name = "a", type = "half", size = 4, fill = "random"}]
        symbols = [{name = "b", type = "half", size = 4, fill = "random"}])");
    CHECK(kernel.arguments[0].fill.seed != kernel.arguments[1].fill.seed);
    CHECK(kernel.arguments[1].kind == Argument::Kind::Symbol);
}

TEST_CASE_METHOD(Project,
                 "data files give the size, and are converted unless values would change") {
    write("whole.npy", npyOf({97, 98, 99, 100}));
    write("raw.bin", "abcd");
    const Kernel kernel = load(
        "arguments = [{name = 'x', type = 'uint8x2', fill = 'whole.npy', expect = {file = "
        "'raw.bin'}}]");
    const Argument& argument = kernel.arguments[0];
    CHECK(argument.size.integer({}) == 2);
    CHECK(*kernel.dataFiles.at(argument.fill.file) == "abcd");
    CHECK(argument.expect.file == argument.fill.file);

    write("half.npy", npyOf({1, 2.5}));
    write("large.npy", npyOf({300}));
    CHECK_THROWS_WITH(buffer("type = 'int', fill = 'half.npy'"), Contains("element 1"));
    CHECK_THROWS_WITH(buffer("type = 'uint8', fill = 'large.npy'"), Contains("cannot hold"));
    CHECK_THROWS_WITH(buffer("type = 'float', size = 3, fill = 'half.npy'"), Contains("holds 2"));
    CHECK_THROWS_WITH(buffer("type = 'double', fill = {file = 'raw.bin'}"), Contains("4 bytes"));
}

TEST_CASE_METHOD(Project, "a file of another format is never taken for raw values") {
    write("renamed.dat", npyOf({1, 2}));
    CHECK(buffer("type = 'float', fill = {file = 'renamed.dat'}").size.integer({}) == 2);
    write("x.csv", "1,2\n");
    CHECK(buffer("type = 'char', fill = {file = 'x.csv'}").size.integer({}) == 4);
    CHECK_THROWS_WITH(buffer("type = 'float', fill = {file = 'x.csv'}"),
                      Contains("not .csv files"));
    CHECK_THROWS_WITH(buffer("type = 'char', fill = 'x.npz'"), Contains("not .npz files"));
}

TEST_CASE_METHOD(Project, "a default that makes a constraint divide by zero breaks it") {
    CHECK_THAT(refusal(with("parameters.a = [0, 2]\nconstraints = '4 % a == 0'\ndefault.a = 0")),
               Contains("(a=0) breaks the constraint"));
}

TEST_CASE_METHOD(Project, "metrics and settings are read") {
    const Kernel kernel = load(R"(objective = "rate"
        cache = "warm"
        timeout = "250ms"
        search = {strategy = "random", budget = 20, time = "1m", seed = 3}
        [kernel.k.metrics]
        work = "n * grid_size_x"
        rate = {formula = "work / time_ms", unit = "GB/s"})");
    CHECK(kernel.metrics.at(1).metric.better == Better::Higher);
    CHECK(kernel.comparable);
    CHECK(kernel.warmCache);
    CHECK(kernel.timeout == Seconds(0.25));
    CHECK(kernel.strategy == "random");
    CHECK(kernel.budget == 20U);
    CHECK(kernel.timeBudget == Seconds(60));
    CHECK(kernel.seed == 3U);
    CHECK_FALSE(load("").comparable);
}

TEST_CASE_METHOD(Project, "a mistake is reported at its line") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"constrains = []", "did you mean 'constraints'"},
        {"constraints = ['hafl > 1']", "did you mean 'half'"},
        {"grid_divisors = ['blocksize_x']", "did you mean 'block_size_x'"},
        {"grid_divisors = [1, 2, 3]", "more axes"},
        {"block = [1, 2, 3, 4]", "one to three"},
        {"options = ['-O{level']", "without a '}'"},
        {"include = ['absent']", "no folder"},
        {"cache = 'wamr'", "did you mean 'warm'"},
        {"timeout = 'soon'", "not a duration"},
        {"entry = 3", "must be text"},
        {"entry = k", "not valid TOML"},
        {"parameters = {n = [1]}", "already the name"},
        {"parameters = {grid_size_x = [1]}", "reserved"},
        {"parameters = {p = []}", "no values"},
        {"default = {p = 3}\nparameters = {p = [1]}", "not among the values"},
        {"default = {}\nparameters = {p = [1, 2]}\nconstraints = ['p > 1']", "breaks"},
        {"objective = 'gb_per_s'", "needs the kernel's 'bytes'"},
        {"metrics = {score = '1'}\nobjective = 'score'", "needs better"},
        {"search = {budget = 0}", "1 or more"},
        {"reference = {entry = 'r'}", "no argument is marked as written"},
        {"reference = {entry = 'r', source = 'absent.cu'}", "cannot read"},
        {"arguments = [{name = 'x', type = 'float', szie = 1}]", "did you mean 'size'"},
        {"arguments = [{name = 'x', size = 1}]", "'type' is missing"},
        {"arguments = [{name = 'x', type = 'float'}]", "needs a size"},
        {"arguments = [{name = 'x', type = 'float', size = 1, access = 'read'}]", "needs a fill"},
        {"arguments = [{name = 'x', type = 'float', size = 1, expect = 'x[i]'}]", "has no fill"},
        {"arguments = [{name = 'x', type = 'float', size = 1, check = 'x[i] > 0'}]", "'i'"},
        {"arguments = [{name = 'x', type = 'float', size = 1, fill = 'normal(1)'}]", "two numbers"},
        {"arguments = [{name = 'x', type = 'float', size = 1, fill = 'randon'}]", "mean 'random'"},
        {"arguments = [{name = 'x', type = 'float', size = 1, local = true}]", "shared_bytes"},
        {"arguments = [{name = 'x', type = 'float2', value = [1, 2, 3]}]", "list of 2"},
    }));
    CHECK_THAT(refusal(with(text)), StartsWith("7: ") && Contains(cause));
}

TEST_CASE_METHOD(Project, "a newer format is refused before its keys are") {
    CHECK_THAT(refusal(write("new.hone.toml", "novelty = 1\nformat = 2")),
               StartsWith("2: ") && Contains("update Hone"));
}

TEST_CASE_METHOD(Project, "one of several kernels is chosen by name") {
    const auto file = with("[kernel.another]\nsource = 'absent.cu'");
    CHECK(kernelNames(file) == std::vector<std::string>{"k", "another"});
    CHECK_THAT(refusal(file), Contains("--kernel"));
    CHECK(loadKernel(file, {.kernel = "another", .spaceOnly = true}).name == "another");
}

TEST_CASE_METHOD(Project, "a project saved on Windows reads the same") {
    write("src/k.cl", "kernel void k() {}");
    const auto file =
        write("w.hone.toml", "\xEF\xBB\xBF[kernel.k]\r\nsource = 'src\\k.cl'\r\ngrid = 1\r\n");
    CHECK(loadKernel(file).program.source->files.at(0).path == "src/k.cl");
}

TEST_CASE("the database lies beside the project") {
    CHECK(defaultDatabase("a/b.c.hone.toml") == "a/b.c.hone.db");
    CHECK(defaultDatabase("a/t1.json") == "a/t1.hone.db");
}

TEST_CASE("each example has a reference, a default and a space worth searching") {
    const std::string name = GENERATE("stencil", "reduction", "convolution", "gemm");
    const std::string variant = GENERATE("", "-opencl");
    CAPTURE(name, variant);
    const Kernel kernel =
        loadKernel(sourceFolder() / "resources/examples" / name / (name + variant + ".hone.toml"));
    const Argument& output = kernel.arguments.front();
    CHECK((kernel.reference || !output.expect.first.empty() || !output.check.empty()));
    CHECK(kernel.defaultConfiguration);
    CHECK(kernel.notes.empty());
    CHECK(Space(kernel.parameters, kernel.constraints, kernel.constants).size().value >= 1000);
}
