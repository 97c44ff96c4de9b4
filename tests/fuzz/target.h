#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace hone::fuzz {

/// Gives bytes to one of Hone's readers. A constant of this type, in a file named *_targets.cpp,
/// is all that a new target needs beside its seeds in inputs/NAME.
class Target {
public:
    using Reader = void (*)(std::string_view bytes);

    Target(const std::string& name, Reader reader);

    /// False where Hone refuses the bytes with an Error. Any other exception is a finding, and is
    /// passed on.
    bool accepts(std::string_view bytes) const;

    static const std::map<std::string, const Target*>& all();

private:
    Reader m_reader;
};

/// Makes a finding of a broken promise, such as "what was written reads back the same".
void require(bool holds, std::string_view promise);

/// For readers that take a path: writes `name` in a folder that lasts as long as the process.
std::filesystem::path scratchFile(const std::filesystem::path& name, std::string_view bytes);

}  // namespace hone::fuzz
