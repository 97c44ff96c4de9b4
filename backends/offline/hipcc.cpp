#include "backends/compile/elf_file.h"
#include "backends/hip/code_object.h"
#include "backends/hip/hiprtc_compiler.h"
#include "backends/offline/vendors.h"

namespace hone {
namespace {

/// The code object within what `hipcc --genco` writes, which also has an empty part for the host.
std::string unbundled(std::string bundle) {
    constexpr std::string_view magic = "__CLANG_OFFLOAD_BUNDLE__";
    struct Part {
        std::uint64_t offset;
        std::uint64_t bytes;
        std::uint64_t nameBytes;
    };
    if (!bundle.starts_with(magic)) return bundle;
    std::size_t at = magic.size() + sizeof(std::uint64_t);
    for (auto left = recordAt<std::uint64_t>(bundle, magic.size()); left > 0; --left) {
        const auto part = recordAt<Part>(bundle, at);
        at += sizeof part;
        if (bundle.substr(at, part.nameBytes).starts_with("hip"))
            return bundle.substr(part.offset, part.bytes);
        at += part.nameBytes;
    }
    return "";
}

std::vector<std::string> hipccEnvironment() {
    // Where CUDA is installed too, hipcc may otherwise take that.
    std::vector<std::string> words{"env", "HIP_PLATFORM=amd"};
    // A hipcc from elsewhere would not find its device libraries there.
    const char* rocm = std::getenv("ROCM_PATH");
    if (rocm != nullptr && !exists(std::filesystem::path(rocm) / "bin/hipcc"))
        words.insert(words.begin() + 1, {"-u", "ROCM_PATH"});
    return words;
}

}  // namespace

Compiled runHipcc(const Invocation& hipcc, const TranslationUnit& unit, const std::string& target) {
    std::vector<std::string> options = hip::optionsFor(unit.first(), target);
    // HIPRTC needs no #include either.
    hipcc.write("kernel.hip", "#include <hip/hip_runtime.h>\n" + offlineSource(unit, options));
    Compiled compiled;
    hipcc.run(options, {"--genco", "kernel.hip", "-o", "kernel.co"}, compiled, hipccEnvironment());
    compiled.image = unbundled(hipcc.read("kernel.co"));
    if (!compiled.hasCode()) return compiled;
    const ElfFile file(compiled.image);
    for (std::size_t position = 0; position < unit.names().size(); ++position)
        compiled.linkNames.push_back(file.functionIn(markerName(position)));
    hip::readCodeObject(compiled, unit);
    return compiled;
}

}  // namespace hone
