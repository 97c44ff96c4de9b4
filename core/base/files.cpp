#include "core/base/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cstdlib>
#include <fstream>

#include "core/base/descriptor.h"
#include "core/base/output_file.h"
#include "core/base/text.h"

namespace hone {

std::string readFile(const std::filesystem::path& path, const Location& namedAt) {
    const std::string action = fmt::format("cannot read '{}'", path.string());
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (!file.valid() || fstat(file.get(), &status) != 0) {
        throw InputError(namedAt, systemError(action).what());
    }
    if (!S_ISREG(status.st_mode)) throw InputError(namedAt, action + ": it is not a plain file");
    std::string content;
    try {
        content.resize(status.st_size);
    } catch (const std::exception&) {
        throw InputError(namedAt, fmt::format("{}: its {} don't fit in memory", action,
                                              formatBytes(status.st_size)));
    }
    std::size_t filled = 0;
    while (filled < content.size()) {
        const ssize_t got = read(file.get(), content.data() + filled, content.size() - filled);
        if (got < 0 && errno != EINTR) throw InputError(namedAt, systemError(action).what());
        if (got == 0) content.resize(filled);
        if (got > 0) filled += got;
    }
    return content;
}

std::string readSystemFile(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::string line;
    std::getline(file, line);
    return line;
}

void writeFile(const std::filesystem::path& path, std::string_view content, Durability durability) {
    const auto write = [&](std::ostream& out) { out << content; };
    streamToFile(path, write, durability);
}

std::filesystem::path cacheFolder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    if (cache != nullptr && *cache != '\0') return std::filesystem::path(cache) / "hone";
    const char* home = std::getenv("HOME");
    return (home != nullptr ? home : std::filesystem::temp_directory_path()) / ".cache/hone";
}

std::filesystem::path programFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path resourceFolder() {
    return programFolder().parent_path() / "share/hone";
}

}  // namespace hone
