#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace hone {

/// Portable is the C subset of <hone/portable.h>.
enum class Language : std::uint8_t { Cuda, OpenCl, Hip, Portable, C, Cpp, Fortran };
/// As a project's `language` spells them.
inline constexpr std::array<std::string_view, 7> languageNames{
    "cuda", "opencl", "hip", "portable", "c", "c++", "fortran"};

/// A way to reach devices. Each has a backend.
enum class Api : std::uint8_t { Cuda, Hip, OpenCl, Host };

/// Which compiler a project asks for. Default is the API's run-time compiler, or the system's.
enum class Toolchain : std::uint8_t { Default, Nvcc, Hipcc };

std::string_view nameOf(Language language);
/// For sentences: "CUDA", "C++".
std::string_view labelOf(Language language);
/// The language that a source file's extension stands for.
std::optional<Language> languageOf(const std::filesystem::path& file);

inline bool isHost(Language language) {
    return language >= Language::C;
}

/// The API that suits the language best.
Api nativeApi(Language language);
bool runsOn(Language language, Api api);

}  // namespace hone
