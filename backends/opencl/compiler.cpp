#include <fmt/core.h>

#include "backends/opencl/api.h"
#include "backends/opencl/pocl.h"

namespace hone::opencl {
namespace {

std::optional<std::vector<SignatureEntry>> signatureOfKernel(cl_kernel kernel) {
    std::vector<SignatureEntry> entries;
    const auto count = info<cl_uint>(api().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    for (cl_uint at = 0; at < count; ++at) {
        auto type =
            info<std::string>(api().clGetKernelArgInfo, kernel, at, CL_KERNEL_ARG_TYPE_NAME);
        if (type.empty()) return {};
        const bool pointer = type.ends_with('*');
        if (pointer) type.pop_back();
        // In OpenCL these are vectors of int, where Hone's names mean widths.
        for (const std::string_view lanes : {"8", "16"}) {
            if (type.ends_with(fmt::format("int{}", lanes)))
                type.insert(type.size() - lanes.size(), "32x");
        }
        if (type.ends_with('3')) type.back() = '4';  // which is the room that it takes
        const auto space =
            info<cl_uint>(api().clGetKernelArgInfo, kernel, at, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
        entries.push_back({type, pointer, space == CL_KERNEL_ARG_ADDRESS_LOCAL});
    }
    return entries;
}

class ClCompiler final : public Compiler {
public:
    explicit ClCompiler(cl_device_id device) : m_device(device), m_context(createContext(device)) {}

    std::vector<Built> compile(std::span<const Build> builds) override {
        std::vector<Built> results;
        for (const Build& build : builds) {
            try {
                results.push_back(compileOne(build));
            } catch (const Error& error) {
                // Such as a lack of memory. Unlike a compile error, a crash is tried again.
                results.push_back(
                    {.status = Status::Crash,
                     .message = fmt::format("the compiler failed: {}", error.what())});
            }
        }
        return results;
    }

private:
    std::optional<Function> describe(cl_program program, const std::string& name) {
        cl_int code = CL_SUCCESS;
        const Owned<cl_kernel> kernel(api().clCreateKernel(program, name.c_str(), &code),
                                      api().clReleaseKernel);
        if (code == CL_INVALID_KERNEL_NAME) return {};
        check<Error>(code);
        const auto number = [&](cl_kernel_work_group_info key) {
            return static_cast<double>(
                info<cl_ulong>(api().clGetKernelWorkGroupInfo, kernel.get(), m_device, key));
        };
        return Function{name,
                        signatureOfKernel(kernel.get()),
                        {.sharedBytes = number(CL_KERNEL_LOCAL_MEM_SIZE),
                         .maxBlockSize = number(CL_KERNEL_WORK_GROUP_SIZE),
                         .blockMultiple = number(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)}};
    }

    Built compileOne(const Build& build) {
        const Owned<cl_program> program =
            createProgram(m_context.get(), build.prelude() + *build.source);
        const std::string options = join(build.options, " ") + " -cl-kernel-arg-info";
        const cl_int code =
            api().clBuildProgram(program.get(), 1, &m_device, options.c_str(), nullptr, nullptr);
        Built built{
            .status = Status::CompileError,
            .log = std::string(trimmed(info<std::string>(api().clGetProgramBuildInfo, program.get(),
                                                         m_device, CL_PROGRAM_BUILD_LOG)))};
        // PoCL adds where a macro was spelt, in a temporary file of its own.
        for (std::size_t at = 0; (at = built.log.find(" <Spelling=")) != std::string::npos;) {
            built.log.erase(at, std::min(built.log.find('>', at), built.log.size()) - at + 1);
        }
        if (code == CL_OUT_OF_HOST_MEMORY || (code == CL_OUT_OF_RESOURCES && built.log.empty()))
            check<Error>(code);
        if (code != CL_SUCCESS) {
            if (built.log.empty()) built.log = "error: " + errorName(code);
            return built;
        }
        for (const Entry& entry : build.entries) {
            const std::optional<Function> function = describe(program.get(), entry.name);
            if (!function) {
                built.log =
                    fmt::format("error: this configuration has no kernel named '{}'", entry.name);
                return built;
            }
            built.binary.functions.push_back(*function);
        }
        std::string image =
            isPocl(m_device) ? m_pocl.binary(program.get(), build) : binaryOf(program.get());
        if (image.empty()) throw Error("it generated no machine code");
        if (build.wantAssembly && image.starts_with("//"))
            built.assembly = image.substr(0, image.find('\0'));  // NVIDIA's is PTX
        built.status = Status::Ok;
        built.binary.imageHash = hashBytes(image);
        built.binary.image = std::make_shared<const std::string>(std::move(image));
        return built;
    }

    cl_device_id m_device;
    Owned<cl_context> m_context;
    PoclSpecialiser m_pocl{m_context.get(), m_device};
};

}  // namespace

std::unique_ptr<Compiler> makeCompiler(cl_device_id device) {
    return std::make_unique<ClCompiler>(device);
}

}  // namespace hone::opencl
