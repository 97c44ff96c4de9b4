#include "core/project/language.h"

#include <map>

#include "core/base/text.h"

namespace hone {

std::string_view nameOf(Language language) {
    return languageNames.at(static_cast<std::size_t>(language));
}

std::string_view labelOf(Language language) {
    static constexpr std::array labels{"CUDA", "OpenCL", "HIP", "portable", "C", "C++", "Fortran"};
    return labels.at(static_cast<std::size_t>(language));
}

std::optional<Language> languageOf(const std::filesystem::path& file) {
    using enum Language;
    static const std::map<std::string, Language> extensions{
        {".cu", Cuda},       {".cuh", Cuda},    {".cl", OpenCl},       {".ocl", OpenCl},
        {".opencl", OpenCl}, {".hip", Hip},     {".kernel", Portable}, {".c", C},
        {".cpp", Cpp},       {".cc", Cpp},      {".cxx", Cpp},         {".f", Fortran},
        {".f90", Fortran},   {".f95", Fortran}, {".f03", Fortran},     {".f08", Fortran}};
    const auto found = extensions.find(lowerCase(file.extension().string()));
    return found != extensions.end() ? std::optional(found->second) : std::nullopt;
}

Api nativeApi(Language language) {
    if (isHost(language)) return Api::Host;
    return language == Language::OpenCl ? Api::OpenCl
           : language == Language::Hip  ? Api::Hip
                                        : Api::Cuda;
}

bool runsOn(Language language, Api api) {
    if (language == Language::Portable) return api != Api::Host;
    return api == nativeApi(language) || (language == Language::Hip && api == Api::Cuda);
}

}  // namespace hone
