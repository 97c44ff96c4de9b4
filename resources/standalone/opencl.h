
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#define CHECK(call) check(call, #call)
inline void check(cl_int result, const char* call) {
    if (result != CL_SUCCESS) fail(std::string(call) + ": error " + std::to_string(result));
}

using Buffer = cl_mem;

inline Argument local(std::size_t size) {
    Argument argument(0);
    argument.localBytes = size;
    return argument;
}

class Device {
public:
    /// Devices are numbered through all platforms.
    explicit Device(const std::string& id) {
        std::array<cl_platform_id, 64> platforms{};
        cl_uint count = 0;
        CHECK(clGetPlatformIDs(platforms.size(), platforms.data(), &count));
        std::vector<cl_device_id> devices;
        for (cl_uint at = 0; at < count; ++at) {
            std::array<cl_device_id, 64> found{};
            cl_uint more = 0;
            clGetDeviceIDs(platforms.at(at), CL_DEVICE_TYPE_ALL, found.size(), found.data(), &more);
            devices.insert(devices.end(), found.begin(), found.begin() + more);
        }
        const std::size_t position = std::atoi(id.c_str());
        if (position >= devices.size()) fail("there is no device " + id);
        m_device = devices[position];
        m_context = clCreateContext(nullptr, 1, &m_device, nullptr, nullptr, &m_result);
        check(m_result, "clCreateContext");
        m_queue = clCreateCommandQueue(m_context, m_device, 0, &m_result);
        check(m_result, "clCreateCommandQueue");
    }

    void load(const std::string& file, const char* options) {
        const std::string source = readFile(file);
        const char* text = source.c_str();
        m_program = clCreateProgramWithSource(m_context, 1, &text, nullptr, nullptr);
        if (clBuildProgram(m_program, 1, &m_device, options, nullptr, nullptr) == CL_SUCCESS)
            return;
        std::string log(1 << 20, '\0');
        clGetProgramBuildInfo(m_program, m_device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(),
                              nullptr);
        fail(log);
    }

    Buffer buffer(std::size_t size, const std::string& file = "", bool pinned = false) {
        std::string content = file.empty() ? "" : readFile(file);
        content.resize(size);
        const cl_mem_flags flags = CL_MEM_COPY_HOST_PTR | (pinned ? CL_MEM_ALLOC_HOST_PTR : 0);
        Buffer made = clCreateBuffer(m_context, flags, size, content.data(), &m_result);
        check(m_result, "clCreateBuffer");
        return made;
    }

    void launch(const char* name, const Geometry& geometry, std::vector<Argument> arguments) {
        cl_kernel kernel = clCreateKernel(m_program, name, &m_result);
        check(m_result, name);
        for (cl_uint at = 0; at < arguments.size(); ++at) {
            const auto& [content, localBytes] = arguments[at];
            CHECK(localBytes > 0 ? clSetKernelArg(kernel, at, localBytes, nullptr)
                                 : clSetKernelArg(kernel, at, content.size(), content.data()));
        }
        std::array<std::size_t, 3> block{};
        std::array<std::size_t, 3> all{};
        for (int axis = 0; axis < 3; ++axis) {
            block[axis] = geometry.block[axis];
            all[axis] = block[axis] * geometry.grid[axis];
        }
        CHECK(clEnqueueNDRangeKernel(m_queue, kernel, 3, nullptr, all.data(), block.data(), 0,
                                     nullptr, nullptr));
    }

    void finish() { CHECK(clFinish(m_queue)); }

    void save(Buffer buffer, std::size_t size, const std::string& file) {
        std::string content(size, '\0');
        CHECK(clEnqueueReadBuffer(m_queue, buffer, CL_TRUE, 0, size, content.data(), 0, nullptr,
                                  nullptr));
        writeFile(file, content);
    }

private:
    cl_int m_result = CL_SUCCESS;
    cl_device_id m_device = nullptr;
    cl_context m_context = nullptr;
    cl_command_queue m_queue = nullptr;
    cl_program m_program = nullptr;
};
