#include "backends/compile/hip_headers.h"
#include "backends/cuda/cubin.h"
#include "backends/cuda/nvrtc_compiler.h"
#include "backends/offline/vendors.h"

namespace hone {
namespace {

bool isOnlyForNvrtc(const std::string& option) {
    return hasOption({&option, 1}, {"-default-device", "--device-as-default-execution-space",
                                    "-minimal", "--minimal", "-device-int128", "--device-int128",
                                    "-device-float128", "--device-float128", "-no-cache",
                                    "--no-cache", "-builtin-", "--builtin-", "-pch", "--pch"});
}

/// Removes the line ".global .u64 MARKER = NAME;" and returns the name; empty where there is none.
std::string takeMarker(std::string& ptx, const std::string& marker) {
    const std::string assignment = " " + marker + " = ";
    const std::size_t at = ptx.find(assignment);
    if (at == std::string::npos) return "";
    const std::size_t line = ptx.rfind('\n', at) + 1;
    const std::size_t value = at + assignment.size();
    const std::size_t end = ptx.find(';', value);
    std::string name = ptx.substr(value, end - value);
    ptx.erase(line, end + 1 - line);
    return name;
}

}  // namespace

Compiled runNvcc(const Invocation& nvcc, const TranslationUnit& unit, const std::string& target) {
    std::vector<std::string> options = cuda::optionsFor(unit.first(), target);
    std::erase_if(options, isOnlyForNvrtc);
    nvcc.write("kernel.cu", offlineSource(unit, options));
    for (const MemoryHeader& header : headersOnCuda(unit.first().language))
        nvcc.write(std::string("include/") + header.name, header.text);

    // In two steps, so that the markers stay out of the image.
    Compiled compiled;
    nvcc.run(options, {"-Iinclude", "-ptx", "kernel.cu", "-o", "kernel.ptx"}, compiled);
    if (!compiled.accepted) return compiled;
    std::string ptx = nvcc.read("kernel.ptx");
    for (std::size_t position = 0; position < unit.names().size(); ++position)
        compiled.linkNames.push_back(takeMarker(ptx, markerName(position)));
    nvcc.write("kernel.ptx", ptx);
    nvcc.run(options, {"-cubin", "kernel.ptx", "-o", "kernel.cubin"}, compiled);
    compiled.image = nvcc.read("kernel.cubin");
    if (unit.first().wantAssembly) compiled.assembly = std::move(ptx);
    cuda::readCubin(compiled);
    return compiled;
}

}  // namespace hone
