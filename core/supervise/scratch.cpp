#include "core/supervise/scratch.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <cstring>

#include "core/base/descriptor.h"
#include "core/base/files.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

/// 0, or why a file cannot be made there. Only trying shows a quota.
int obstacleIn(const fs::path& folder) {
    constexpr off_t room = 8 << 20;
    std::string name = folder / "room-XXXXXX";
    const Descriptor file(mkostemp(name.data(), O_CLOEXEC));
    if (!file.valid()) return errno;
    unlink(name.c_str());
    return posix_fallocate(file.get(), 0, room);
}

}  // namespace

TemporaryFolder makeScratch() {
    const fs::path folder = cacheFolder() / "scratch";
    std::error_code ignored;
    create_directories(folder, ignored);
    return obstacleIn(folder) == 0 ? TemporaryFolder(folder) : TemporaryFolder();
}

void requireRoom(const fs::path& scratch) {
    if (const int error = obstacleIn(scratch); error != 0) {
        throw Error(
            fmt::format("the compilers cannot write in {}: {}. Make room there, or set "
                        "XDG_CACHE_HOME to another folder; the same command then resumes",
                        scratch.string(), std::strerror(error)));
    }
}

void tidyCache(const BinaryCache& cache) {
    constexpr std::uintmax_t cacheBytes = std::uintmax_t{2} << 30;
    constexpr std::chrono::hours day(24);
    std::error_code error;
    const auto age = [&](const fs::path& path) {
        const auto written = last_write_time(path, error);
        return error
                   ? std::chrono::hours::max()
                   : duration_cast<std::chrono::hours>(fs::file_time_type::clock::now() - written);
    };
    const fs::path stamp = cacheFolder() / "tidied";
    if (age(stamp) < day) return;
    remove(stamp, error);
    if (!create_directory(stamp, error)) return;
    cache.trim(cacheBytes);
    for (const auto& entry : fs::directory_iterator(cacheFolder() / "scratch", error)) {
        if (age(entry.path()) > 30 * day) remove_all(entry.path(), error);
    }
}

}  // namespace hone
