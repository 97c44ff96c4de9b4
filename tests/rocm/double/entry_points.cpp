#include <elf.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "tests/rocm/double/kernels.h"

namespace hone::test::amd {
namespace {

using namespace hip;

constexpr int computeUnits = 4;
constexpr int threadsPerUnit = 2048;
constexpr int mostThreads = 1024;
constexpr int ldsBytes = 65536;
/// On the device's clock, each launch and event takes this, and each block a microsecond more.
constexpr double commandMilliseconds = 0.002;

struct Module;
struct FunctionRecord {
    std::string name;
    std::weak_ptr<Module> module;
};
struct Module {
    std::string_view image;
    std::deque<FunctionRecord> functions;
    /// Null once it is unloaded.
    std::shared_ptr<Module> self;
};
/// When the device reached it.
using Event = std::shared_ptr<std::optional<double>>;
using Graph = std::vector<Work>;

template <class Body>
Result answer(const Body& body) {
    try {
        body();
        return Result::Success;
    } catch (const Failure& failure) {
        return failure.result;
    }
}

template <class Body>
Result onDevice(const Body& body) {
    return answer([&] {
        Machine::instance().requireUsable();
        body(Machine::instance());
    });
}

template <class Record>
Result destroy(void* record) {
    delete static_cast<Record*>(record);
    return Result::Success;
}

int deviceCount() {
    return std::stoi(setting("DEVICES", "1"));
}

void requireDevice(int device) {
    if (device < 0 || device >= deviceCount()) throw Failure{invalidDevice};
}

std::string architecture() {
    return setting("TARGET", "gfx90a");
}

bool hasImages() {
    return architecture() != "gfx942";
}

int valueOf(Attribute attribute, int device) {
    switch (attribute) {
    case Attribute::ClockRate:
        return 1'700'000;
    case Attribute::CooperativeLaunch:
        return 1;
    case Attribute::L2CacheSize:
        return 65536;
    case Attribute::MaxBlockDimX:
    case Attribute::MaxBlockDimY:
    case Attribute::MaxBlockDimZ:
    case Attribute::MaxThreadsPerBlock:
        return mostThreads;
    case Attribute::MaxGridDimX:
        return std::numeric_limits<int>::max();
    case Attribute::MaxGridDimY:
    case Attribute::MaxGridDimZ:
        return 65536;
    case Attribute::MultiprocessorCount:
        return computeUnits;
    // No bus has such a number, so Hone's lock is never that of a real device.
    case Attribute::PciBusId:
        return 1000 + device;
    case Attribute::PciDomainID:
    case Attribute::PciDeviceId:
        return 0;
    case Attribute::MaxSharedMemoryPerBlock:
        return ldsBytes;
    case Attribute::ImageSupport:
        return hasImages() ? 1 : 0;
    case Attribute::WallClockRate:
        return wallClockKhz;
    }
    throw Failure{invalidValue};
}

std::size_t texelBytes(int format, unsigned channels) {
    demand(format == static_cast<int>(gpu::TexelFormat::Float32),
           "the tests' textures hold floats");
    return sizeof(float) * channels;
}

Result launch(void* function, const Geometry& geometry, void* stream, void** arguments) {
    return onDevice([&](Machine& machine) {
        const FunctionRecord record = *static_cast<FunctionRecord*>(function);
        const std::uint64_t blocks = gpu::volumeOf(geometry.grid);
        const std::uint64_t threads = gpu::volumeOf(geometry.block);
        demand(
            blocks > 0 && threads > 0 && threads <= mostThreads && geometry.sharedBytes <= ldsBytes,
            "a launch is within the device's limits");
        demand(!geometry.cooperative || blocks <= computeUnits * (threadsPerUnit / threads),
               "a cooperative grid is resident");
        demand(!geometry.cooperative || !machine.captured, "no cooperative launch is captured");
        machine.enqueue(stream, [=, &machine, work = imitate(record.name, geometry, arguments)] {
            demand(!record.module.expired(), "a module stays loaded while its kernels may run");
            work();
            machine.milliseconds += commandMilliseconds + 0.001 * static_cast<double>(blocks);
        });
    });
}

}  // namespace

extern "C" {

const char* hipGetErrorString(Result result) {
    return result == illegalAddress ? "an illegal memory access was encountered"
           : result == deviceLost   ? "unspecified launch failure"
           : result == notFound     ? "named symbol not found"
                                    : "invalid argument";
}

Result hipRuntimeGetVersion(int* version) {
    return answer([&] { *version = 60342134; });
}

Result hipGetDeviceCount(int* count) {
    *count = deviceCount();
    return *count > 0 ? Result::Success : Result::NoDevice;
}

Result hipGetDevicePropertiesR0600(Properties* properties, int device) {
    return answer([&] {
        requireDevice(device);
        *properties = {.name = {"AMD test double"}, .memoryBytes = std::size_t{4} << 30};
        std::ranges::copy(architecture() + ":sramecc+:xnack-", properties->architecture.begin());
    });
}

Result hipDeviceGetAttribute(int* value, Attribute attribute, int device) {
    return answer([&] {
        requireDevice(device);
        *value = valueOf(attribute, device);
    });
}

Result hipSetDevice(int device) {
    return answer([&] {
        requireDevice(device);
        Machine::instance().open(device);
    });
}

Result hipStreamCreateWithFlags(void** stream, unsigned flags) {
    return onDevice([&](Machine& machine) {
        demand(flags == streamNonBlocking, "the stream is non-blocking");
        *stream = &machine;
    });
}

Result hipStreamSynchronize(void* stream) {
    return onDevice([&](Machine& machine) {
        demand(stream == &machine, "the stream that was created is waited for");
        machine.drain();
    });
}

Result hipMalloc(void** address, std::size_t bytes) {
    return onDevice([&](Machine& machine) { *address = machine.allocate(bytes, {}); });
}

Result hipFree(void* address) {
    return onDevice([&](Machine& machine) { machine.release(address, false); });
}

Result hipHostMalloc(void** host, std::size_t bytes, unsigned flags) {
    return onDevice([&](Machine& machine) { *host = machine.allocate(bytes, flags); });
}

Result hipHostGetDevicePointer(void** address, void* host, unsigned flags) {
    return onDevice([&](Machine& machine) {
        const Machine::Block* block = machine.blockOf(host, 1);
        demand(flags == 0 && block != nullptr &&
                   (block->hostFlags.value_or(0) & hostMallocMapped) != 0,
               "only mapped memory has a device address");
        *address = host;
    });
}

Result hipHostFree(void* host) {
    return onDevice([&](Machine& machine) { machine.release(host, true); });
}

Result hipMemcpyAsync(void* to, const void* from, std::size_t bytes, int kind, void* stream) {
    return onDevice([&](Machine& machine) {
        demand(kind == memcpyDefault, "a copy's direction follows from its addresses");
        int allocatedSides = 0;
        for (const void* side : {static_cast<const void*>(to), from}) {
            if (machine.blockOf(side, 1) == nullptr) continue;
            demand(machine.blockOf(side, bytes) != nullptr, "a copy stays within its memory");
            ++allocatedSides;
        }
        demand(allocatedSides > 0, "a copy involves the device");
        machine.enqueue(stream, [=] { std::memcpy(to, from, bytes); });
        // HIP waits for a copy from or to ordinary host memory.
        if (allocatedSides == 1) machine.drain();
    });
}

Result hipMemsetD32Async(void* to, int word, std::size_t count, void* stream) {
    return onDevice([&](Machine& machine) {
        demand(machine.blockOf(to, count * sizeof word) != nullptr,
               "a fill stays within its memory");
        machine.enqueue(stream, [=] { std::fill_n(static_cast<int*>(to), count, word); });
    });
}

Result hipModuleLoadData(void** module, const void* image) {
    return onDevice([&](Machine& machine) {
        demand(!machine.captured, "no module is loaded during a capture");
        Elf64_Ehdr header{};
        std::memcpy(&header, image, sizeof header);
        demand(std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_machine == EM_AMDGPU &&
                   header.e_type == ET_DYN,
               "an image is a linked code object for an AMD GPU");
        const auto loaded = std::make_shared<Module>();
        loaded->image = {static_cast<const char*>(image),
                         header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr)};
        demand(loaded->image.find("amdhsa--" + architecture()) != std::string_view::npos,
               "a code object is for the device's architecture");
        loaded->self = loaded;
        *module = loaded.get();
    });
}

Result hipModuleUnload(void* module) {
    const std::shared_ptr<Module> last = std::move(static_cast<Module*>(module)->self);
    return Result::Success;
}

Result hipModuleGetFunction(void** function, void* module, const char* name) {
    return onDevice([&](Machine& /*machine*/) {
        Module& loaded = *static_cast<Module*>(module);
        const std::string descriptor = std::string(name) + ".kd" + '\0';
        if (loaded.image.find(descriptor) == std::string_view::npos) throw Failure{notFound};
        *function = &loaded.functions.emplace_back(FunctionRecord{name, loaded.self});
    });
}

/// None of the kernels that the double knows has a variable.
Result hipModuleGetGlobal(void** /*address*/, std::size_t* /*bytes*/, void* /*module*/,
                          const char* /*name*/) {
    return notFound;
}

Result hipFuncGetAttribute(int* value, FunctionAttribute attribute, void* /*function*/) {
    return onDevice([&](Machine& /*machine*/) {
        *value = attribute == FunctionAttribute::MaxThreadsPerBlock ? mostThreads : ldsBytes;
    });
}

Result hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, void* /*function*/,
                                                          int threads, std::size_t /*shared*/) {
    return onDevice([&](Machine& /*machine*/) { *blocks = threadsPerUnit / threads; });
}

Result hipModuleLaunchKernel(void* function, unsigned gridX, unsigned gridY, unsigned gridZ,
                             unsigned blockX, unsigned blockY, unsigned blockZ,
                             unsigned sharedBytes, void* stream, void** arguments, void** extra) {
    if (extra != nullptr) return invalidValue;
    return launch(function, {{blockX, blockY, blockZ}, {gridX, gridY, gridZ}, sharedBytes}, stream,
                  arguments);
}

Result hipModuleLaunchCooperativeKernel(void* function, unsigned gridX, unsigned gridY,
                                        unsigned gridZ, unsigned blockX, unsigned blockY,
                                        unsigned blockZ, unsigned sharedBytes, void* stream,
                                        void** arguments) {
    return launch(function,
                  {.block = {blockX, blockY, blockZ},
                   .grid = {gridX, gridY, gridZ},
                   .sharedBytes = sharedBytes,
                   .cooperative = true},
                  stream, arguments);
}

Result hipArray3DCreate(void** array, const ArrayDescription* description) {
    return onDevice([&](Machine& machine) {
        demand(hasImages(), "arrays need image support");
        *array = machine.allocate(texelBytes(description->format, description->channels) *
                                      description->width *
                                      std::max<std::size_t>(description->height, 1) *
                                      std::max<std::size_t>(description->depth, 1),
                                  {});
    });
}

Result hipArrayDestroy(void* array) {
    return hipFree(array);
}

Result hipDrvMemcpy3DAsync(const ArrayCopy* copy, void* stream) {
    const Result checked = answer([&] {
        demand(copy->from.type == MemoryType::Device && copy->to.type == MemoryType::Array &&
                   copy->from.pitch == copy->widthBytes && copy->from.height == copy->height,
               "an array is filled from packed device memory");
    });
    if (checked != Result::Success) return checked;
    return hipMemcpyAsync(copy->to.array, copy->from.device,
                          copy->widthBytes * copy->height * copy->depth, memcpyDefault, stream);
}

Result hipTexObjectCreate(void** texture, const ResourceDescription* resource,
                          const TextureDescription* sampling, const void* view) {
    return onDevice([&](Machine& machine) {
        demand(hasImages() && !machine.captured, "textures need image support, and no capture");
        demand(view == nullptr && sampling->filterMode == 0,
               "the tests' textures are read plainly");
        const Machine::Block* block = machine.blockOf(resource->arrayOrAddress, 1);
        demand(block != nullptr, "a texture is over the device's memory");
        *texture = new TextureRecord{
            static_cast<const char*>(resource->arrayOrAddress),
            resource->type == ResourceType::Array ? block->bytes.size() : resource->bytes};
    });
}

Result hipTexObjectDestroy(void* texture) {
    return destroy<TextureRecord>(texture);
}

Result hipEventCreateWithFlags(void** event, unsigned flags) {
    return onDevice([&](Machine& /*machine*/) {
        demand((flags & ~eventDisableSystemFence) == 0, "events can be timed");
        *event = new Event;
    });
}

Result hipEventDestroy(void* event) {
    return destroy<Event>(event);
}

Result hipEventRecord(void* event, void* stream) {
    return onDevice([&](Machine& machine) {
        const Event time = *static_cast<Event*>(event) = std::make_shared<std::optional<double>>();
        machine.enqueue(stream, [time, &machine] {
            *time = machine.milliseconds;
            machine.milliseconds += commandMilliseconds + machine.eventDelay;
        });
    });
}

Result hipEventElapsedTime(float* milliseconds, void* start, void* end) {
    return onDevice([&](Machine& /*machine*/) {
        const auto timeOf = [](void* event) {
            const Event& time = *static_cast<Event*>(event);
            demand(time && time->has_value(), "an event is read after it was waited for");
            return time->value();
        };
        *milliseconds = static_cast<float>(timeOf(end) - timeOf(start));
    });
}

Result hipStreamBeginCapture(void* stream, int /*mode*/) {
    return onDevice([&](Machine& machine) {
        demand(stream == &machine && !machine.captured, "the stream has one capture at a time");
        machine.captured.emplace();
    });
}

Result hipStreamEndCapture(void* stream, void** captured) {
    return onDevice([&](Machine& machine) {
        demand(stream == &machine && machine.captured, "a capture ends after it began");
        *captured = new Graph(std::exchange(machine.captured, {}).value());
    });
}

Result hipGraphDestroy(void* captured) {
    return destroy<Graph>(captured);
}

Result hipGraphInstantiateWithFlags(void** graph, void* captured, unsigned long long /*flags*/) {
    return onDevice(
        [&](Machine& /*machine*/) { *graph = new Graph(*static_cast<Graph*>(captured)); });
}

Result hipGraphUpload(void* /*graph*/, void* stream) {
    return onDevice([&](Machine& machine) { machine.enqueue(stream, [] {}); });
}

Result hipGraphLaunch(void* graph, void* stream) {
    return onDevice([&](Machine& machine) {
        machine.enqueue(stream, [nodes = *static_cast<Graph*>(graph)] {
            for (const Work& work : nodes) work();
        });
    });
}

Result hipGraphExecDestroy(void* graph) {
    return destroy<Graph>(graph);
}

}  // extern "C"

}  // namespace hone::test::amd
