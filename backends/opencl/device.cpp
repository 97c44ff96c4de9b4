#include <fmt/core.h>

#include <map>

#include "backends/opencl/api.h"
#include "core/base/recent.h"

namespace hone::opencl {
namespace {

struct ClMemory final : DeviceMemory {
    ClMemory(cl_mem buffer, std::size_t size, std::size_t constantLimit)
        : whole(buffer, api().clReleaseMemObject), bytes(size), mostConstantBytes(constantLimit) {}

    cl_mem pastGuard() {
        if (inner) return inner.get();
        cl_buffer_region region{guardBytes, bytes - guardBytes};
        // The guard behind it must not make it too large for a __constant parameter.
        if (bytes - 2 * guardBytes <= mostConstantBytes)
            region.size = std::min(region.size, mostConstantBytes);
        cl_int code = CL_SUCCESS;
        inner.reset(
            api().clCreateSubBuffer(whole.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code));
        check(code);
        return inner.get();
    }

    Owned<cl_mem> whole;
    Owned<cl_mem> inner{nullptr, api().clReleaseMemObject};
    std::size_t bytes;
    std::size_t mostConstantBytes;
};

cl_mem wholeOf(DeviceMemory& memory) {
    return static_cast<ClMemory&>(memory).whole.get();
}

void setArgument(cl_kernel kernel, cl_uint position, const CallArgument& argument) {
    cl_int code = CL_SUCCESS;
    if (const auto* pointer = std::get_if<Pointer>(&argument)) {
        auto& memory = static_cast<ClMemory&>(*pointer->memory);
        cl_mem buffer = pointer->pastGuard ? memory.pastGuard() : memory.whole.get();
        code = api().clSetKernelArg(kernel, position, sizeof(cl_mem), static_cast<void*>(&buffer));
    } else if (const auto* bytes = std::get_if<std::string>(&argument)) {
        code = api().clSetKernelArg(kernel, position, bytes->size(), bytes->data());
    } else if (const auto* local = std::get_if<LocalMemory>(&argument)) {
        code = api().clSetKernelArg(kernel, position, local->bytes, nullptr);
    } else if (const auto* value = std::get_if<StructValue>(&argument);
               value != nullptr && value->pointers.empty()) {
        code = api().clSetKernelArg(kernel, position, value->bytes.size(), value->bytes.data());
    } else {
        throw LaunchRefused("OpenCL takes no textures, tensor maps or structs that hold pointers");
    }
    if (code != CL_SUCCESS) {
        throw LaunchRefused(fmt::format("argument {}: {}", position + 1, errorName(code)));
    }
}

class ClDevice final : public Device {
public:
    explicit ClDevice(cl_device_id device) : m_device(device), m_context(createContext(device)) {
        cl_int code = CL_SUCCESS;
        m_queue.reset(
            api().clCreateCommandQueue(m_context.get(), device, CL_QUEUE_PROFILING_ENABLE, &code));
        check<Error>(code);
    }

    std::unique_ptr<DeviceMemory> allocate(std::size_t bytes, Placement placement) override {
        const cl_mem_flags flags =
            CL_MEM_READ_WRITE | (placement == Placement::Pinned ? CL_MEM_ALLOC_HOST_PTR : 0);
        cl_mem buffer = api().clCreateBuffer(m_context.get(), flags, bytes, nullptr, nullptr);
        if (buffer == nullptr) return nullptr;
        auto memory = std::make_unique<ClMemory>(
            buffer, bytes,
            info<cl_ulong>(api().clGetDeviceInfo, m_device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
        // Drivers find room only at the first use.
        const char byte = 0;
        const cl_int code = api().clEnqueueWriteBuffer(m_queue.get(), buffer, CL_TRUE, 0, 1, &byte,
                                                       0, nullptr, nullptr);
        return code == CL_SUCCESS ? std::move(memory) : nullptr;
    }

    void write(DeviceMemory& to, const void* from, std::size_t bytes) override {
        check(api().clEnqueueWriteBuffer(m_queue.get(), wholeOf(to), CL_TRUE, 0, bytes, from, 0,
                                         nullptr, nullptr));
    }

    void read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) override {
        check(api().clEnqueueReadBuffer(m_queue.get(), wholeOf(from), CL_TRUE, offset, bytes, to, 0,
                                        nullptr, nullptr));
    }

    void copy(DeviceMemory& from, DeviceMemory& to, std::size_t bytes) override {
        check(api().clEnqueueCopyBuffer(m_queue.get(), wholeOf(from), wholeOf(to), 0, 0, bytes, 0,
                                        nullptr, nullptr));
    }

    void fill(DeviceMemory& memory, std::size_t bytes) override {
        const cl_uint ones = ~0U;
        check(api().clEnqueueFillBuffer(m_queue.get(), wholeOf(memory), &ones, sizeof ones, 0,
                                        bytes, 0, nullptr, nullptr));
    }

    void setSymbol(const Binary& /*binary*/, const Symbol& /*symbol*/,
                   std::string_view /*bytes*/) override {
        throw LaunchRefused("OpenCL has no symbols that a host can set");
    }

    void launch(const Call& call) override { enqueue(call, nullptr); }

    void finish() override { check(api().clFinish(m_queue.get())); }

    std::vector<Sample> time(std::span<const Call> calls, unsigned count, const Binary& /*helpers*/,
                             const std::function<void()>& prepare) override {
        // Of each sample's first and last launch.
        std::vector<Owned<cl_event>> events;
        for (unsigned done = 0; done < count; ++done) {
            prepare();
            for (const Call& call : calls) {
                const bool isEnd = &call == &calls.front() || &call == &calls.back();
                cl_event event = nullptr;
                enqueue(call, isEnd ? &event : nullptr);
                if (isEnd) events.emplace_back(event, api().clReleaseEvent);
            }
        }
        finish();
        const auto at = [&](std::size_t position, cl_profiling_info moment) {
            cl_event event = events[position].get();
            check(info<cl_int>(api().clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS));
            cl_ulong nanoseconds = 0;
            check<LaunchRefused>(api().clGetEventProfilingInfo(event, moment, sizeof nanoseconds,
                                                               &nanoseconds, nullptr));
            return nanoseconds;
        };
        // A short kernel may start and end within one.
        const cl_ulong tick =
            std::max<cl_ulong>(1, info<std::size_t>(api().clGetDeviceInfo, m_device,
                                                    CL_DEVICE_PROFILING_TIMER_RESOLUTION));
        std::vector<Sample> samples;
        for (std::size_t first = 0, each = events.size() / count; first < events.size();
             first += each) {
            const cl_ulong start = at(first, CL_PROFILING_COMMAND_START);
            const cl_ulong end = at(first + each - 1, CL_PROFILING_COMMAND_END);
            if (end == 0 || end < start)
                throw LaunchRefused("the driver gave no time for the launch");
            samples.push_back({static_cast<double>(end > start ? end - start : tick) / 1e6});
        }
        return samples;
    }

private:
    struct Loaded {
        Owned<cl_program> program;
        std::map<std::string, Owned<cl_kernel>> kernels;
    };

    Loaded load(const Binary& binary) {
        const std::size_t size = binary.image->size();
        const auto* bytes = reinterpret_cast<const unsigned char*>(binary.image->data());
        cl_int code = CL_SUCCESS;
        Owned<cl_program> program(api().clCreateProgramWithBinary(m_context.get(), 1, &m_device,
                                                                  &size, &bytes, nullptr, &code),
                                  api().clReleaseProgram);
        check<LaunchRefused>(code);
        check<LaunchRefused>(
            api().clBuildProgram(program.get(), 1, &m_device, "", nullptr, nullptr));
        return {std::move(program)};
    }

    cl_kernel bound(const Call& call) {
        Loaded& loaded = m_programs.get(call.binary->imageHash, [&] { return load(*call.binary); });
        const std::string& name = call.binary->functions.at(call.function).name;
        if (!loaded.kernels.contains(name)) {
            cl_int code = CL_SUCCESS;
            Owned<cl_kernel> made(api().clCreateKernel(loaded.program.get(), name.c_str(), &code),
                                  api().clReleaseKernel);
            check<LaunchRefused>(code);
            loaded.kernels.emplace(name, std::move(made));
        }
        cl_kernel kernel = loaded.kernels.at(name).get();
        for (cl_uint position = 0; position < call.arguments.size(); ++position) {
            setArgument(kernel, position, call.arguments[position]);
        }
        return kernel;
    }

    void enqueue(const Call& call, cl_event* event) {
        const Geometry& geometry = call.geometry;
        if (geometry.cooperative || geometry.cluster != Dimensions{1, 1, 1})
            throw LaunchRefused("OpenCL has no clusters and no cooperative launch");
        cl_kernel kernel = bound(call);
        const std::array<std::size_t, 3> block{geometry.block[0], geometry.block[1],
                                               geometry.block[2]};
        const std::array<std::size_t, 3> global{
            block[0] * geometry.grid[0], block[1] * geometry.grid[1], block[2] * geometry.grid[2]};
        const cl_uint dimensions = global[2] > 1 ? 3 : global[1] > 1 ? 2 : 1;
        const cl_int code =
            api().clEnqueueNDRangeKernel(m_queue.get(), kernel, dimensions, nullptr, global.data(),
                                         block.data(), 0, nullptr, event);
        if (code != CL_SUCCESS) finish();  // an earlier launch's fault
        check<LaunchRefused>(code);
    }

    cl_device_id m_device;
    Owned<cl_context> m_context;
    Owned<cl_command_queue> m_queue{nullptr, api().clReleaseCommandQueue};
    Recent<Loaded> m_programs{32};
};

}  // namespace

std::unique_ptr<Device> openDevice(cl_device_id device) {
    return std::make_unique<ClDevice>(device);
}

}  // namespace hone::opencl
