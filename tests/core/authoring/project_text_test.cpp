#include "core/authoring/project_text.h"

#include <catch2/catch.hpp>

#include "core/authoring/review.h"
#include "core/base/files.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

const std::string sample = R"(format = 1

[constants]
n = 1_024  # points

[kernel.k]
source = "k.cl"
problem_size = "n"
constraints = "n % tile == 0"
default = { tile = 2 }
arguments = [
  { name = "out", type = "float32", size = "n" },
  { name = "n", type = "int32", value = "n" },
]

[kernel.k.parameters]
tile = [1, 2, 3]  # for each thread
)";

std::string sampleWith(const std::string& from, const std::string& to) {
    return std::string(sample).replace(sample.find(from), from.size(), to);
}

struct Sample {
    test::TempFolder folder;
    ProjectText project{sample, ""};
    KeyPath tile = project.pathOf(Collection::Parameters) / "tile";

    ProjectReview review() {
        folder.write("k.cl", "__kernel void k(__global float* out, int n) {}");
        return reviewProject(folder.path() / "k.hone.toml", project.text(), {.kernel = "k"});
    }
};

}  // namespace

TEST_CASE_METHOD(Sample, "values may be typed as a list or as an expression") {
    const auto [typed, written] =
        GENERATE(table<std::string, std::string>({{"1, 2, 4", "[1, 2, 4]"},
                                                  {"[2]", "[2]"},
                                                  {"range(1, 9)", "\"range(1, 9)\""},
                                                  {"2, n // 2", "\"[2, n // 2]\""},
                                                  {"2] # \"", "\"2] # \\\"\""}}));
    project.write(tile / "values", Notation::Values, typed);
    CHECK(project.text() == sampleWith("[1, 2, 3]", written));
}

TEST_CASE_METHOD(Sample, "a parameter is a table only while it needs to be") {
    project.write(tile / "changes_problem", Notation::Literal, "true");
    CHECK(project.text() ==
          sampleWith("[1, 2, 3]", "{ values = [1, 2, 3], changes_problem = true }"));
    CHECK(project.read(tile / "values", Notation::Values) == "1, 2, 3");
    project.clear(tile / "changes_problem");
    CHECK(project.text() == sample);
}

TEST_CASE_METHOD(Sample, "a new name reaches every use, but no argument's own name") {
    project.write({"constants", "n"}, Notation::Name, "points");
    project.write(tile, Notation::Name, "rows");
    CHECK_THAT(project.text(), Contains("points = 1_024  # points") &&
                                   Contains("\"points % rows == 0\"") && Contains("{ rows = 2 }") &&
                                   Contains(R"(name = "n", type = "int32", value = "points")"));
    CHECK_THROWS_WITH(project.write({"constants", "points"}, Notation::Name, "rows"),
                      Contains("is taken"));
    CHECK(review().problems.empty());
}

TEST_CASE_METHOD(Sample, "added entries load, and removing them leaves the rest as it was") {
    for (const Collection collection :
         {Collection::Constants, Collection::Parameters, Collection::Metrics, Collection::Limits,
          Collection::Arguments}) {
        const std::size_t before = project.entries(collection).size();
        project.add(collection);
        REQUIRE(project.entries(collection).size() == before + 1);
        CHECK(review().problems.empty());
        project.remove(project.entries(collection).back());
        CHECK(project.text() == sample);
    }
}

TEST_CASE_METHOD(Sample, "a list of one may be written as its item") {
    project.write(project.entries(Collection::Constraints)[0], Notation::Expression, "tile < 3");
    project.add(Collection::Constraints);
    CHECK(project.text() == sampleWith("\"n % tile == 0\"", R"(["tile < 3", "True"])"));
}

TEST_CASE_METHOD(Sample, "a removed parameter leaves the default configuration") {
    project.remove(tile);
    CHECK_THAT(project.text(), !Contains("default"));
}

TEST_CASE_METHOD(Sample, "a review blames one value of a line, and still counts") {
    const KeyPath size = project.entries(Collection::Arguments)[0] / "size";
    project.write(size, Notation::Expression, "m");
    const ProjectReview found = review();
    REQUIRE(found.problems.size() == 1);
    CHECK((found.problems[0].path == size));
    CHECK_THAT(found.problems[0].cause, Contains("unknown name 'm'"));
    CHECK(found.valid.value_or(Count()).value == 2);
}

TEST_CASE(
    "a new name reaches types, braces and scalars of steps, and nothing that only looks like it") {
    ProjectText project(R"toml(constants = { n = 4, filter = "2 * n" }
[kernel.k]
generator = ["python3", "n.py", "--n={n + 1}", "{{n}}"]
constants = { n = 8 }
parameters = { real = ["float", "double"] }
steps = [{ entry = "a", arguments = ["n", "int32(n)"] }, { swap = ["n", "m"] }]
arguments = [{ name = "n", type = "real", size = "n" }, { name = "t", texture = "n" }]
)toml",
                        "k");
    project.write({"constants", "n"}, Notation::Name, "size");
    project.write({"kernel", "k", "parameters", "real"}, Notation::Name, "storage");
    CHECK(project.text() == R"toml(constants = { size = 4, filter = "2 * size" }
[kernel.k]
generator = ["python3", "n.py", "--n={size + 1}", "{{n}}"]
constants = { size = 8 }
parameters = { storage = ["float", "double"] }
steps = [{ entry = "a", arguments = ["n", "int32(size)"] }, { swap = ["n", "m"] }]
arguments = [{ name = "n", type = "storage", size = "size" }, { name = "t", texture = "n" }]
)toml");
    const KeyPath texture = project.entries(Collection::Arguments).at(1);
    CHECK(project.read(texture, Notation::Role) == "texture");
    CHECK_THROWS_WITH(project.write(texture, Notation::Role, "buffer"),
                      Contains("only in the project's text"));
}

TEST_CASE("variants and kernels with templates don't stand alone") {
    const std::string text =
        "[template.t]\n[kernel.plain]\n[kernel.made]\ntemplate = 't'\n[kernel.k.variants.a]\n";
    CHECK(ProjectText(text, "plain").standsAlone());
    CHECK_FALSE(ProjectText(text, "made").standsAlone());
    CHECK_FALSE(ProjectText(text, "k/a").standsAlone());
}

TEST_CASE("a review finds no fault in the projects that come with Hone") {
    int reviewed = 0;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(test::sourceFolder() / "resources")) {
        if (file.path().extension() != ".toml") continue;
        const ProjectReview review =
            reviewProject(file, readFile(file), {.kernel = kernelNames(file).front()});
        for (const ProjectProblem& problem : review.problems)
            FAIL_CHECK(file.path() << ": " << problem.cause);
        ++reviewed;
    }
    CHECK(reviewed > 10);
}

TEST_CASE("a review accepts structs, textures and steps") {
    test::TempFolder folder;
    folder.write("k.cu", "__global__ void first() {}\n__global__ void second() {}\n");
    const std::string text = R"toml([kernel.k]
source = "k.cu"
problem_size = [64]
buffers = [{ name = "image", type = "float32", size = 64, fill = "random" }]
arguments = [
  { name = "job", fields = [{ name = "out", type = "float32", size = 64 }] },
  { name = "pixels", texture = "image", shape = [8, 8] },
]
steps = [{ entry = "first" }, { repeat = 2, steps = [{ entry = "second", arguments = ["out"] }] }]
)toml";
    const ProjectReview review =
        reviewProject(folder.path() / "k.hone.toml", text, {.kernel = "k"});
    for (const ProjectProblem& problem : review.problems) FAIL_CHECK(problem.cause);
    CHECK(review.valid.value().value == 1);
}
