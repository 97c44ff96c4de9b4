#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cmath>
#include <regex>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/data/npy.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;

namespace {

/// A device, and the language in which it gets a source.
struct Route {
    std::string device;
    std::string language = "portable";
};

std::vector<Route> portableRoutes() {
    static const Json devices = Sandbox().hone("devices --json").json();
    std::vector<Route> routes;
    for (const Json& device : devices) {
        if (device["id"] != "host") routes.push_back({device["id"]});
    }
    if (hasCuda()) routes.push_back({"cuda:0", "hip"});
    return routes;
}

std::filesystem::path headerCase(const std::string& name) {
    return sourceFolder() / "tests/cases/headers" / (name + ".hone.toml");
}

std::filesystem::path exampleProject(const std::string& name) {
    return sourceFolder() / "resources/examples" / name / (name + ".hone.toml");
}

/// Copies a project to p.hone.toml, with its sources in `language`.
void stageProject(Sandbox& sandbox, const std::filesystem::path& project,
                  const std::string& language) {
    sandbox.write("p.hone.toml",
                  std::regex_replace(readFile(project), std::regex("\nsource = \""),
                                     fmt::format("\nlanguage = \"{}\"$&{}/", language,
                                                 project.parent_path().string())));
}

void checkAllRight(Sandbox& sandbox, const std::string& words, int configurations) {
    const Json summary = sandbox.tune(words);
    INFO(words << ": " << sandbox.results().dump(1));
    CHECK(summary["counts"] == Json{{"ok", configurations}});
}

template <class Item>
std::string bytesOfItems(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

std::vector<double> widenedBytes(ScalarType type, const std::string& bytes, std::size_t count) {
    std::vector<double> values(count);
    loadScalars({type, bytes.data(), count}, 0, count, values.data());
    return values;
}

std::string roundedBytes(ScalarType type, const std::vector<double>& values) {
    std::string bytes(values.size() * sizeOf(type), '\0');
    storeScalars(values.data(), values.size(), type, bytes.data());
    return bytes;
}

std::string savedBytes(const Sandbox& sandbox, const std::string& name) {
    return parseNpy(readFile(sandbox.path() / "saved" / (name + ".npy")), {}).bytes;
}

constexpr std::array shortFloats{ScalarType::Float16, ScalarType::BFloat16, ScalarType::Float8E4M3,
                                 ScalarType::Float8E5M2};

/// `count` words that begin with every value of the type.
std::string everyCode(ScalarType type, std::size_t count) {
    std::string bytes(2 * count, '\0');
    for (std::size_t at = 0; at < count; ++at)
        std::memcpy(&bytes[at * sizeOf(type)], &at, sizeOf(type));
    return bytes;
}

/// Every value of every short float, the midpoints, and the `Wide`s on either side of each
/// midpoint.
template <class Wide>
std::vector<Wide> roundingCases() {
    using Limits = std::numeric_limits<Wide>;
    std::vector<Wide> cases;
    const auto add = [&](std::initializer_list<Wide> values) {
        for (const Wide value : values) cases.insert(cases.end(), {value, -value});
    };
    add({Limits::infinity(), Limits::quiet_NaN(), Limits::max(), Limits::denorm_min()});
    for (const ScalarType type : shortFloats) {
        const std::size_t count = std::size_t{1} << (8 * sizeOf(type) - 1);
        const std::vector<double> values = widenedBytes(type, everyCode(type, count), count);
        for (std::size_t at = 0; std::isfinite(values[at]); ++at) {
            const double step = std::isfinite(values[at + 1]) ? values[at + 1] - values[at]
                                                              : values[at] - values[at - 1];
            const auto middle = static_cast<Wide>(values[at] + step / 2);
            add({static_cast<Wide>(values[at]), middle, std::nextafter(middle, Wide{0}),
                 std::nextafter(middle, Limits::max())});
        }
    }
    cases.resize((cases.size() + 255) / 256 * 256);  // whole blocks of vectors
    return cases;
}

/// Describes the first place where the two differ in value or sign. One NaN is as good as another.
std::string firstDifference(const std::vector<double>& device, const std::vector<double>& host) {
    for (std::size_t at = 0; at < host.size(); ++at) {
        const bool same =
            std::isnan(host[at])
                ? std::isnan(device[at])
                : device[at] == host[at] && std::signbit(device[at]) == std::signbit(host[at]);
        if (!same) return fmt::format("element {} is {:a}, not {:a}", at, device[at], host[at]);
    }
    return "";
}

struct StatedBound {
    /// The arguments of MEASURE in bounds.cuh, after the row.
    std::string subject;
    double bound;
};

std::vector<StatedBound> boundsInManual() {
    const std::string manual =
        std::regex_replace(readFile(sourceFolder() / "docs/precision.md"), std::regex("[` ]"), "");
    std::vector<StatedBound> bounds;
    for (const std::string_view line : split(manual, '\n')) {
        if (line.find("|relative|") == std::string::npos &&
            line.find("|absolute|") == std::string::npos)
            continue;
        const std::vector<std::string_view> cells = split(line.substr(1), '|');
        for (const std::string_view function : split(cells.at(2), ',')) {
            const auto add = [&](const std::string& range) {
                bounds.push_back({fmt::format("{}, {}_maths, {}, {}, {}", function, cells[0],
                                              cells[1], range, cells.at(5) == "relative"),
                                  std::stod(std::string(cells.at(6)))});
            };
            add(fmt::format("{}, {}", cells.at(3), cells.at(4)));
            if (function == "rcp") add(fmt::format("-{}, -{}", cells[4], cells[3]));
        }
    }
    return bounds;
}

}  // namespace

TEST_CASE("each part of the portable header is right on every device", "[headers]") {
    const Route route = GENERATE(from_range(portableRoutes()));
    Sandbox sandbox;
    stageProject(sandbox, headerCase("portable"), route.language);
    for (const auto& [kernel, configurations] : std::map<std::string, int>{
             {"indices", 1}, {"reductions", 8}, {"atomics", 4}, {"vectors", 1}, {"maths", 1}}) {
        checkAllRight(
            sandbox,
            fmt::format("--kernel {} --device {} --strategy exhaustive", kernel, route.device),
            configurations);
    }
}

TEST_CASE("the portable examples are right on every device", "[headers]") {
    const Route route = GENERATE(from_range(portableRoutes()));
    const auto [name, sizes] = GENERATE(table<std::string, std::string>(
        {{"portable_reduction", "n=1000003"},
         {"portable_gemm", "m=256 --constant n=512 --constant k=64"}}));
    Sandbox sandbox;
    stageProject(sandbox, exampleProject(name), route.language);
    checkAllRight(sandbox,
                  fmt::format("--constant {} --device {} --strategy random --seed 1 --budget 3",
                              sizes, route.device),
                  3);
}

TEST_CASE("the device headers compile for NVIDIA's and AMD's targets", "[headers]") {
    const std::string target = GENERATE("sm_90", "gfx90a", "gfx942", "gfx1100", "gfx1201");
    const std::vector<std::pair<std::filesystem::path, std::string>> sources{
        {exampleProject("portable_reduction"), ""},
        {exampleProject("portable_gemm"), ""},
        {headerCase("portable"), "--kernel atomics --set integer=hone_int64"},
        {headerCase("vec"), "--kernel functions"}};
    for (const auto& [project, words] : sources) {
        Sandbox sandbox;
        stageProject(sandbox, project, "portable");
        const Output output =
            sandbox.hone(fmt::format("run p.hone.toml --target {} {} --json", target, words));
        if (output.err.find("found no HIPRTC") != std::string::npos) {
            return reportSkip("compiling the device headers for AMD, which needs HIPRTC");
        }
        INFO(project << " for " << target << ": " << output.err << output.out);
        REQUIRE(output.status == 0);
        CHECK(output.json()["registers"] > 0);
    }
}

TEST_CASE("devices convert every 16- and 8-bit value and midpoint as the host does", "[headers]") {
    const Route route = GENERATE(from_range(portableRoutes()));
    if (route.language == "hip") return;  // the same compiler and device as CUDA
    const std::vector<float> floats = roundingCases<float>();
    const std::vector<double> doubles = roundingCases<double>();
    const std::size_t count = doubles.size();
    Sandbox sandbox;
    stageProject(sandbox, headerCase("conversions"), route.language);
    sandbox.write("floats.bin", bytesOfItems(floats));
    sandbox.write("doubles.bin", bytesOfItems(doubles));
    for (const ScalarType type : shortFloats) {
        const std::string codes = everyCode(type, count);
        sandbox.write("codes.bin", codes);
        for (const int lanes : {1, 4}) {
            if (lanes > 1 && route.device.starts_with("opencl")) continue;
            const Output output =
                sandbox.hone(fmt::format("run p.hone.toml --device {} --constant n={} --set "
                                         "stored={} --set lanes={} --no-check --save saved",
                                         route.device, count, nameOf(type), lanes));
            INFO(route.device << ", " << nameOf(type) << " x " << lanes << ": " << output.err
                              << output.out);
            REQUIRE(output.status == 0);
            const auto saved = [&](const char* name, ScalarType as) {
                return widenedBytes(as, savedBytes(sandbox, name), count);
            };
            const auto onHost = [&](const std::vector<double>& values) {
                return widenedBytes(type, roundedBytes(type, values), count);
            };
            CHECK_THAT(firstDifference(saved("widened", ScalarType::Float64),
                                       widenedBytes(type, codes, count)),
                       Catch::Equals(""));
            CHECK_THAT(
                firstDifference(saved("fromFloats", type), onHost({floats.begin(), floats.end()})),
                Catch::Equals(""));
            CHECK_THAT(firstDifference(saved("fromDoubles", type), onHost(doubles)),
                       Catch::Equals(""));
        }
    }
}

TEST_CASE("vectors compute right in every precision", "[headers]") {
    if (!hasCuda()) return;
    Sandbox sandbox;
    stageProject(sandbox, headerCase("vec"), "cuda");
    checkAllRight(sandbox, "--kernel operations --strategy exhaustive", 60);
    checkAllRight(sandbox, "--kernel functions --strategy exhaustive", 16);
}

TEST_CASE("each error bound in the manual holds for every value in its range", "[headers]") {
    const std::vector<StatedBound> bounds = boundsInManual();
    REQUIRE(bounds.size() > 40);
    std::string source = "#include \"bounds.cuh\"\n__global__ void bounds(double* results) {\n";
    for (std::size_t row = 0; row < bounds.size(); ++row)
        source += fmt::format("MEASURE({}, {});\n", row, bounds[row].subject);
    Sandbox sandbox;
    sandbox.write("bounds.cu", source + "}\n");
    sandbox.write("p.hone.toml",
                  fmt::format(R"(format = 1
[kernel.bounds]
source = "bounds.cu"
include = ["{}"]
grid = [1024]
timeout = "2m"
arguments = [{{ name = "results", type = "float64", size = {}, fill = 0, access = "read_write" }}]
)",
                              headerCase("vec").parent_path().string(), 2 * bounds.size()));
    if (!hasCuda()) return;
    const Output output = sandbox.hone("run p.hone.toml --no-check --save saved");
    INFO(output.err << output.out);
    REQUIRE(output.status == 0);
    const std::vector<double> results =
        widenedBytes(ScalarType::Float64, savedBytes(sandbox, "results"), 2 * bounds.size());
    for (std::size_t row = 0; row < bounds.size(); ++row) {
        const double error = results[2 * row];
        const double tried = results[2 * row + 1];
        INFO(fmt::format("{}: {:.4g} over {} values", bounds[row].subject, error, tried));
        CHECK(tried > 10'000);
        CHECK(error <= bounds[row].bound);
        CHECK(error > bounds[row].bound / 4);  // or the bound says little, or another function ran
    }
}
