#pragma once

#include "backends/compile/hip_headers.h"
#include "backends/compile/translation_unit.h"
#include "backends/library.h"

namespace hone {

/// NVRTC or HIPRTC. Their functions differ only in name, in CUDA 12 and 13 and ROCm 6 and 7.
class RuntimeCompiler {
public:
    /// The functions' names start with `prefix`. `code` and `assembly` are what follows "Get" in
    /// those that fetch the image and its assembly; the library may have none for the latter.
    RuntimeCompiler(const Library& library, const std::string& prefix, const std::string& code,
                    const std::string& assembly = "");

    /// Sets all but the kernels and symbols.
    [[nodiscard]] Compiled compile(const TranslationUnit& unit,
                                   std::span<const std::string> options,
                                   std::span<const MemoryHeader> headers) const;

private:
    using Handle = void*;
    /// 0 is success.
    using Result = int;
    struct Getter {
        Result (*size)(Handle, std::size_t*) = nullptr;
        Result (*bytes)(Handle, char*) = nullptr;

        [[nodiscard]] std::string fetch(Handle program) const;
        [[nodiscard]] std::string fetchText(Handle program) const;
    };

    Result (*m_create)(Handle*, const char* source, const char* name, int headers,
                       const char* const* texts, const char* const* names) = nullptr;
    Result (*m_destroy)(Handle*) = nullptr;
    Result (*m_addName)(Handle, const char*) = nullptr;
    Result (*m_compile)(Handle, int, const char* const*) = nullptr;
    Result (*m_linkName)(Handle, const char*, const char**) = nullptr;
    const char* (*m_errorText)(Result) = nullptr;
    Getter m_log;
    Getter m_code;
    Getter m_assembly;
};

}  // namespace hone
