
#include <hip/hip_runtime_api.h>

#define CHECK(call) check(call, #call)
inline void check(hipError_t result, const char* call) {
    if (result != hipSuccess) fail(std::string(call) + ": " + hipGetErrorString(result));
}

using Buffer = void*;

class Device {
public:
    explicit Device(const std::string& id) {
        CHECK(hipSetDevice(std::atoi(id.c_str())));
        CHECK(hipStreamCreateWithFlags(&m_stream, hipStreamNonBlocking));
    }

    void load(const std::string& file) {
        m_image = readFile(file);
        CHECK(hipModuleLoadData(&m_module, m_image.data()));
    }

    Buffer buffer(std::size_t size, const std::string& file = "", bool pinned = false) {
        Buffer made = nullptr;
        CHECK(pinned ? hipHostMalloc(&made, size, hipHostMallocMapped) : hipMalloc(&made, size));
        if (!file.empty()) upload(made, size, file);
        return made;
    }

    void symbol(const char* name, std::size_t size, const std::string& file) {
        Buffer address = nullptr;
        std::size_t room = 0;
        CHECK(hipModuleGetGlobal(&address, &room, m_module, name));
        upload(address, size, file);
    }

    void launch(const char* name, const Geometry& geometry, std::vector<Argument> arguments) {
        const auto& [grid, block, shared, cluster, cooperative] = geometry;
        hipFunction_t function = nullptr;
        CHECK(hipModuleGetFunction(&function, m_module, name));
        std::vector<void*> addresses = addressesOf(arguments);
        CHECK(cooperative
                  ? hipModuleLaunchCooperativeKernel(function, grid[0], grid[1], grid[2], block[0],
                                                     block[1], block[2], shared, m_stream,
                                                     addresses.data())
                  : hipModuleLaunchKernel(function, grid[0], grid[1], grid[2], block[0], block[1],
                                          block[2], shared, m_stream, addresses.data(), nullptr));
    }

    void finish() { CHECK(hipStreamSynchronize(m_stream)); }

    void save(Buffer buffer, std::size_t size, const std::string& file) {
        std::string content(size, '\0');
        CHECK(hipMemcpyAsync(content.data(), buffer, size, hipMemcpyDefault, m_stream));
        finish();
        writeFile(file, content);
    }

private:
    void upload(Buffer to, std::size_t size, const std::string& file) {
        std::string content = readFile(file);
        content.resize(size);
        CHECK(hipMemcpyAsync(to, content.data(), size, hipMemcpyDefault, m_stream));
        finish();
    }

    std::string m_image;
    hipModule_t m_module = nullptr;
    hipStream_t m_stream = nullptr;
};
