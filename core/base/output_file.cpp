#include "core/base/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <fstream>

#include "core/base/descriptor.h"

namespace hone {

void streamToFile(const std::filesystem::path& file,
                  const std::function<void(std::ostream&)>& write, Durability durability) {
    const auto require = [&](bool done) {
        if (!done) throw systemError(fmt::format("cannot write '{}'", file.string()));
    };
    const auto writeTo = [&](const std::filesystem::path& path) {
        std::ofstream out(path, std::ios::binary);
        require(out.is_open());
        write(out);
        out.close();
        require(out.good());
    };
    struct stat existing {};
    const bool exists = stat(file.c_str(), &existing) == 0;
    // A device or a pipe cannot be replaced.
    if (exists && !S_ISREG(existing.st_mode)) return writeTo(file);
    // Renaming asks only the folder's permission.
    require(!exists || eaccess(file.c_str(), W_OK) == 0);

    const std::filesystem::path target = exists ? canonical(file) : file;
    const std::string draft = fmt::format("{}.{}.tmp", target.string(), gettid());
    try {
        const Descriptor made(open(draft.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
        require(made.valid() && (!exists || fchmod(made.get(), existing.st_mode) == 0));
        writeTo(draft);
        require(durability == Durability::Unsynced || fsync(made.get()) == 0);
        require(rename(draft.c_str(), target.c_str()) == 0);
    } catch (...) {
        unlink(draft.c_str());
        throw;
    }
}

}  // namespace hone
