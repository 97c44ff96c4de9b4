#include "core/exchange/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <fstream>

#include "core/base/descriptor.h"
#include "core/base/error.h"
#include "core/base/temporary_folder.h"

namespace hone {

void streamToFile(const std::filesystem::path& file,
                  const std::function<void(std::ostream&)>& write) {
    const std::string action = fmt::format("cannot write '{}'", file.string());
    const auto writeTo = [&](const std::filesystem::path& path) {
        std::ofstream out(path, std::ios::binary);
        if (out) write(out);
        if (!out.flush()) throw systemError(action);
    };
    // A device or a pipe cannot be replaced.
    if (exists(file) && !is_regular_file(file)) return writeTo(file);
    const std::filesystem::path target = weakly_canonical(absolute(file));
    if (access(target.parent_path().c_str(), W_OK) != 0 ||
        (exists(target) && access(target.c_str(), W_OK) != 0))
        throw systemError(action);
    const TemporaryFolder folder(target.parent_path());
    const std::filesystem::path draft = folder.path() / "draft";
    writeTo(draft);
    const Descriptor written(open(draft.c_str(), O_RDONLY | O_CLOEXEC));
    if (!written.valid() || fsync(written.get()) != 0) throw systemError(action);
    if (exists(target)) permissions(draft, status(target).permissions());
    rename(draft, target);
}

}  // namespace hone
