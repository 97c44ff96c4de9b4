#include <numeric>

#include "backends/backends.h"
#include "backends/gpu/device.h"
#include "backends/hip/driver.h"
#include "core/schedule/build_plan.h"
#include "tests/backends/compiling.h"
#include "tests/cli/amd_double.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

constexpr int floatCount = 1024;

/// An open device, with what it takes to run kernels on floats.
struct Bench {
    DeviceInfo info;
    std::unique_ptr<Device> device;
    Binary helpers = compile(helperBuild(info));

    [[nodiscard]] Binary compile(const Build& build) const {
        Built built = runtimeCompiler(info)->compile({&build, 1}).front();
        INFO(built.log);
        REQUIRE(built.status == Status::Ok);
        built.binary.imageHash = hashBytes(*built.binary.image);
        return built.binary;
    }

    [[nodiscard]] Binary compile(const std::string& source,
                                 const std::vector<std::string>& entries) const {
        return compile(
            buildOf(source, entries, info.api == Api::Hip ? Language::Hip : Language::Cuda));
    }

    /// 0, 1, 2 and so on.
    [[nodiscard]] std::unique_ptr<DeviceMemory> ramp(
        Placement placement = Placement::Device) const {
        std::vector<float> values(floatCount);
        std::iota(values.begin(), values.end(), 0);
        auto memory = device->allocate(floatCount * sizeof(float), placement);
        device->write(*memory, values.data(), floatCount * sizeof(float));
        return memory;
    }

    float at(DeviceMemory& memory, std::size_t index) const {
        float value = 0;
        device->read(memory, index * sizeof value, sizeof value, &value);
        return value;
    }

    [[nodiscard]] double time(std::span<const Call> calls) const {
        return std::ranges::min(device->time(calls, 3, helpers, [] {}), {}, &Sample::milliseconds)
            .milliseconds;
    }
};

std::optional<Bench> cudaBench(int leastSm = 0) {
    std::vector<DeviceInfo> devices;
    try {
        devices = backendFor(Api::Cuda).devices();
    } catch (const Error&) {
        // There is no driver, which is a skip too.
    }
    for (const DeviceInfo& info : devices) {
        if (std::stoi(info.target.substr(3)) >= leastSm) {
            return Bench{info, backendFor(Api::Cuda).open(info)};
        }
    }
    reportSkip(leastSm > 0 ? "the tests that need a CUDA device with sm_90 or later"
                           : "the tests that need a CUDA device");
    return {};
}

std::optional<Bench> doubleBench() {
    const std::optional<DeviceInfo> target = compileTarget("gfx90a");
    if (!target) return {};
    static const hip::Driver driver{Library::open(AmdDouble::library()).value()};
    return Bench{*target, gpu::makeDevice(hip::openRuntime(driver, 0))};
}

Binary scalingKernels(const Bench& bench) {
    // CUDA spells one name differently.
    const std::string names =
        bench.info.api == Api::Cuda ? "#define hipTextureObject_t cudaTextureObject_t\n" : "";
    return bench.compile(names + "#define texture_width 0\n" +
                             readFile(sourceFolder() / "tests/cases/amd_double.hip"),
                         {"scale", "scale_struct", "scale_texture"});
}

Call scaling(const Binary& binary, DeviceMemory& out, CallArgument in, float factor) {
    return {&binary,
            std::holds_alternative<Texture>(in) ? 2U : 0U,
            {{256, 1, 1}, {floatCount / 256, 1, 1}},
            {Pointer{&out}, std::move(in), scalarArgument(factor), scalarArgument(floatCount)}};
}

Texture textureOf(DeviceMemory& memory, std::vector<std::uint64_t> shape,
                  TextureSampling sampling = {}, DataType type = {}) {
    static std::uint64_t made = 0;
    return {Pointer{&memory}, {++made, 0}, type, std::move(shape), floatCount, sampling};
}

}  // namespace

TEST_CASE("a GPU runs sequences, graphs, structs, textures and pinned memory") {
    const AmdDouble amd;
    const std::optional<Bench> bench = GENERATE(true, false) ? doubleBench() : cudaBench();
    if (!bench) return;
    Device& device = *bench->device;
    const Binary binary = scalingKernels(*bench);
    const auto data = bench->ramp();
    const auto out = bench->ramp();
    const Call negate = scaling(binary, *data, Pointer{data.get()}, -1);

    SECTION("a time is in proportion to the number of calls") {
        const double ten = bench->time(std::vector(10, negate));
        const double many = bench->time(std::vector(1999, negate));
        CHECK(ten > 3 * bench->time({&negate, 1}));
        CHECK(many > 140 * ten);
        CHECK(many < 300 * ten);
        CHECK(bench->at(*data, 5) == 5);  // 3 * 2010 launches
    }
    SECTION("a graph runs only when called, and outlives the cache of textures") {
        std::vector calls(19999, negate);
        calls.push_back(scaling(binary, *out, textureOf(*data, {}), 3));
        const std::function<void()> graph = device.makeGraph(calls);
        CHECK(bench->at(*data, 5) == 5);
        for (int other = 0; other < 40; ++other) {
            device.launch(scaling(binary, *out, textureOf(*data, {}), 1));
        }
        graph();
        CHECK(bench->at(*out, 5) == -15);
        graph();
        CHECK(bench->at(*out, 5) == 15);
    }
    SECTION("a struct gets its addresses, and must have the kernel's size") {
        StructValue job{std::string(32, '\0'), {{8, {out.get()}}, {16, {data.get()}}}};
        job.bytes.replace(0, 4, std::get<std::string>(scalarArgument(4.F)));
        job.bytes.replace(24, 4, std::get<std::string>(scalarArgument(floatCount)));
        device.launch({&binary, 1, negate.geometry, {job}});
        CHECK(bench->at(*out, 1000) == 4000);
        job.bytes.resize(28);
        CHECK_THROWS_WITH(device.launch({&binary, 1, negate.geometry, {job}}),
                          "argument 1 has 28 bytes, but the kernel's parameter has 32");
        CHECK_THROWS_WITH(device.launch({&binary, 1, negate.geometry, {}}),
                          "the kernel takes 1 arguments, not 0");
    }
    SECTION("the host sees pinned memory") {
        const auto pinned = bench->ramp(Placement::Pinned);
        CHECK(data->hostAddress() == nullptr);
        auto* host = reinterpret_cast<float*>(pinned->hostAddress());
        device.finish();
        host[7] = 100;
        device.launch(scaling(binary, *pinned, Pointer{pinned.get()}, 2));
        device.finish();
        CHECK(host[7] == 200);
        CHECK(host[8] == 16);
        device.copy(*data, *pinned, floatCount * sizeof(float));
        CHECK(bench->at(*pinned, 7) == 7);
    }
    SECTION("a cooperative grid must be resident") {
        Call call = negate;
        call.geometry.cooperative = true;
        CHECK(bench->time(std::vector(101, call)) > 0);
        CHECK(bench->at(*data, 5) == -5);
        call.geometry.grid[0] = 100000;
        CHECK_THROWS_WITH(device.launch(call), Contains("needs all 100000 blocks"));
    }
    SECTION("a refusal names its cause and leaves the device usable") {
        const auto refusalOf = [&](const Texture& texture, const std::string& cause) {
            CHECK_THROWS_WITH(device.launch(scaling(binary, *out, texture, 1)), Contains(cause));
        };
        refusalOf(textureOf(*data, {}, {}, {ScalarType::Float64}), "not float64");
        refusalOf(textureOf(*data, {}, {}, {ScalarType::Float32, 3}), "1, 2 or 4 channels");
        refusalOf(textureOf(*data, {}, {.interpolates = true}), "needs a shape");
        refusalOf(textureOf(*data, {8}, {.normalizedValues = true}), "8-bit or 16-bit");
        refusalOf(textureOf(*data, {8}, {.edge = TextureSampling::Edge::Wrap}), "wraps or mirrors");
        std::vector calls(100, negate);
        calls.back().geometry.cluster = {3, 1, 1};
        CHECK_THROWS_WITH(device.makeGraph(calls), Contains("not a multiple of a cluster of 3"));
        // This one is refused in the middle of the capture.
        calls.back().geometry = {.grid = {64, 1, 1}, .cluster = {64, 1, 1}};
        CHECK_THROWS_AS(device.makeGraph(calls), LaunchRefused);
        CHECK_THROWS_WITH(device.launch(calls.back()), Contains("cluster"));
        calls.back().geometry = {.sharedBytes = 1 << 20};
        CHECK_THROWS_WITH(bench->time(calls), Contains("shared memory"));
        device.launch(negate);
        CHECK(bench->at(*data, 5) == -5);
    }
}

TEST_CASE("AMD refuses what it lacks") {
    AmdDouble amd;
    const std::optional<Bench> bench = doubleBench();
    if (!bench) return;
    const Binary binary = bench->compile(R"(struct Map { long opaque[16]; };
__global__ void k(Map map) {})",
                                         {"k"});
    const auto data = bench->ramp();
    CHECK_THROWS_WITH(bench->device->launch({&binary, 0, {}, {TensorMap{{data.get()}}}}),
                      "AMD GPUs have no tensor maps");
    const Binary scalings = scalingKernels(*bench);
    Call call = scaling(scalings, *data, Pointer{data.get()}, 1);
    call.geometry.grid[0] = 1 << 24;
    CHECK_THROWS_WITH(bench->device->launch(call), Contains("under 2^32 threads"));
    bench->device->finish();
    amd.setTarget("gfx942");
    CHECK_THROWS_WITH(bench->device->launch(scaling(scalings, *data, textureOf(*data, {}), 1)),
                      Contains("no texture units"));
}

TEST_CASE("CUDA samples textures of one, two and three axes") {
    const std::optional<Bench> bench = cudaBench();
    if (!bench) return;
    const Binary binary = bench->compile(R"(
__global__ void sample(float* out, cudaTextureObject_t in, int axes, float x) {
    *out = axes == 1 ? tex1D<float>(in, x) : axes == 2 ? tex2D<float>(in, x, 2.5f)
                                                       : tex3D<float>(in, x, 2.5f, 3.5f);
})",
                                         {"sample"});
    const auto data = bench->ramp();
    const auto out = bench->ramp();
    const auto sample = [&](const Texture& texture, float x) {
        const auto axes = static_cast<int>(texture.shape.size());
        bench->device->launch(
            {&binary,
             0,
             {},
             {Pointer{out.get()}, texture, scalarArgument(axes), scalarArgument(x)}});
        return bench->at(*out, 0);
    };
    using enum TextureSampling::Edge;
    CHECK(sample(textureOf(*data, {1024}), 5.5) == 5);
    CHECK(sample(textureOf(*data, {64, 16}), 5.5) == 2 * 64 + 5);
    CHECK(sample(textureOf(*data, {16, 8, 8}), 5.5) == 3 * 128 + 2 * 16 + 5);
    CHECK(sample(textureOf(*data, {1024}, {.interpolates = true}), 6) == 5.5);
    CHECK(sample(textureOf(*data, {1024}), 5000) == 1023);
    CHECK(sample(textureOf(*data, {1024}, {.edge = Border}), 5000) == 0);
    CHECK(sample(textureOf(*data, {1024}, {false, Wrap, true}), 1.2501F) == 256);
    CHECK(sample(textureOf(*data, {1024}, {false, Mirror, true}), 1.2501F) == 767);
    // 1.0f is the bytes 00 00 80 3f.
    CHECK(sample(textureOf(*data, {64}, {.normalizedValues = true}, {ScalarType::UInt8}), 6.5) ==
          Approx(128.0 / 255));
    CHECK_THROWS_WITH(sample(textureOf(*data, {1, 1 << 20}), 0),
                      Contains("cannot make a texture of 1 x 1048576 float32"));
}

TEST_CASE("a tensor map's refusal names the broken rule") {
    const std::optional<Bench> bench = cudaBench(90);
    if (!bench) return;
    const Binary binary = bench->compile(R"(struct alignas(64) Map { long long opaque[16]; };
__global__ void k(const __grid_constant__ Map map) {})",
                                         {"k"});
    const auto data = bench->ramp();
    const auto launch = [&](std::uint64_t stride, std::uint64_t box, std::uint64_t swizzle) {
        const TensorMap map{{data.get()}, ScalarType::Float32, {32, 8}, {stride}, {box, 4},
                            swizzle};
        bench->device->launch({&binary, 0, {}, {map}});
    };
    CHECK_NOTHROW(launch(32, 16, 64));
    CHECK_THROWS_WITH(launch(33, 16, 0), Contains("multiples of 16 bytes, not 132"));
    CHECK_THROWS_WITH(launch(32, 512, 0), Contains("1 to 256 elements"));
    CHECK_THROWS_WITH(launch(32, 2, 0), Contains("multiple of 16 bytes, not 8"));
    CHECK_THROWS_WITH(launch(32, 16, 32), Contains("swizzle of 32 bytes, but have 64"));
    CHECK_THROWS_WITH(launch(32, 16, 96), Contains("32, 64 or 128"));
}

TEST_CASE("launches that start early overlap, in a stream and in a graph") {
    const std::optional<Bench> bench = cudaBench(90);
    if (!bench) return;
    const Binary binary = bench->compile(R"(__global__ void step(float* total) {
    asm volatile("griddepcontrol.launch_dependents;");
    for (const long long start = clock64(); clock64() - start < 40000;) {}
    asm volatile("griddepcontrol.wait;" ::: "memory");
    *total += 1;
})",
                                         {"step"});
    const auto total = bench->ramp();
    const int length = GENERATE(20, 2000);
    const auto timeOf = [&](bool startsEarly) {
        const Call step{&binary, 0, {.startsEarly = startsEarly}, {Pointer{total.get()}}};
        return bench->time(std::vector(length, step));
    };
    const double inTurn = timeOf(false);
    const double early = timeOf(true);
    CAPTURE(length, inTurn, early);
    CHECK(early < 0.7 * inTurn);
    CHECK(bench->at(*total, 0) == 6 * length);
}
