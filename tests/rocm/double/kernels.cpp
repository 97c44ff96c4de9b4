#include "tests/rocm/double/kernels.h"

#include <cstring>

#include "core/measure/helpers.h"

namespace hone::test::amd {
namespace {

/// The launch of a function whose parameters, after the first, are those of a kernel.
template <class... Parameters>
Work withArguments(void (*kernel)(const Geometry&, Parameters...), const Geometry& geometry,
                   void** arguments) {
    std::tuple<Parameters...> values;
    const auto take = [&]<class Value>(Value& value) {
        value = *static_cast<Value*>(*arguments++);
    };
    std::apply([&](auto&... each) { (take(each), ...); }, values);
    return [=] { std::apply(kernel, std::tuple_cat(std::tuple(geometry), values)); };
}

std::uint64_t elementsReached(const Geometry& geometry, int count) {
    return std::min<std::uint64_t>(geometry.grid[0] * geometry.block[0], count);
}

void gate(const Geometry& geometry, const unsigned* released, unsigned ticket, unsigned ticksPerMs,
          float* clock) {
    const Machine& machine = Machine::instance();
    const Machine::Block* block = machine.blockOf(released, sizeof *released);
    demand(block != nullptr && (block->hostFlags.value_or(0) & hip::hostMallocCoherent) != 0,
           "the gate is in coherent host memory");
    demand(gpu::volumeOf(geometry.grid) * gpu::volumeOf(geometry.block) == 1,
           "a gate is one thread");
    demand(ticksPerMs == wallClockKhz, "the gate is given the wall clock's rate");
    demand(static_cast<int>(*released - ticket) >= 0, "the host never waits for a closed gate");
    *machine.reach(clock, 1) = -1;
}

void scan(const Geometry& geometry, const char* data, const char* low, const char* span,
          std::uint64_t first, unsigned count, unsigned width, ScanMode mode, unsigned* report,
          unsigned slot) {
    demand(geometry.block[0] == scanBlock && geometry.grid[0] * scanBlock * scanPerThread >= count,
           "a scan's grid covers its elements");
    const Machine& machine = Machine::instance();
    for (const char* array : {data, low, span}) machine.reach(array + first * width, count * width);
    unsigned& firstBad = *machine.reach(report + slot, 1);
    const std::uint64_t sign = std::uint64_t{1} << (8 * width - 1);
    const std::uint64_t mask = sign | (sign - 1);
    for (unsigned index = 0; index < std::min(count, firstBad); ++index) {
        const auto bitsIn = [&](const char* array) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, array + (first + index) * width, width);
            return bits;
        };
        std::uint64_t ordered = bitsIn(data);
        if (mode == ScanMode::FloatRange) ordered ^= (ordered & sign) != 0 ? mask : sign;
        const std::uint64_t allowed = mode == ScanMode::Equal ? 0 : bitsIn(span);
        if (((ordered - bitsIn(low)) & mask) > allowed) firstBad = index;
    }
}

void scale(const Geometry& geometry, float* out, const float* in, float factor, int count) {
    const Machine& machine = Machine::instance();
    const std::uint64_t reached = elementsReached(geometry, count);
    machine.reach(out, reached);
    machine.reach(in, reached);
    for (std::uint64_t index = 0; index < reached; ++index) out[index] = factor * in[index];
}

struct Scaling {
    float factor;
    float* out;
    const float* in;
    int count;
};

void scaleStruct(const Geometry& geometry, Scaling job) {
    scale(geometry, job.out, job.in, job.factor, job.count);
}

void scaleTexture(const Geometry& geometry, float* out, const TextureRecord* in, float factor,
                  int count) {
    demand(in->bytes >= count * sizeof(float), "a texture holds all of its input");
    scale(geometry, out, reinterpret_cast<const float*>(in->texels), factor, count);
}

}  // namespace

Work imitate(const std::string& kernel, const Geometry& geometry, void** arguments) {
    // Names may be mangled.
    const auto is = [&](std::string_view name) { return kernel.find(name) != std::string::npos; };
    const auto launch = [&](auto function) { return withArguments(function, geometry, arguments); };
    if (is("hone_nothing")) return [] {};
    if (is("hone_gate")) return launch(gate);
    if (is(scanEntry)) return launch(scan);
    demand(is("scale"), "only kernels that the double knows are launched");
    const Work work = is("scale_struct")    ? launch(scaleStruct)
                      : is("scale_texture") ? launch(scaleTexture)
                                            : launch(scale);
    return [work] {
        Machine::instance().countLaunch();
        work();
    };
}

}  // namespace hone::test::amd
