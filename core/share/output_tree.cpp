#include "core/share/output_tree.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include "core/base/descriptor.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

void requirePlain(const fs::path& path, const OutputTree& tree) {
    bool plain = path.is_relative() && path.string().find('\0') == std::string::npos;
    fs::path above;
    for (const fs::path& part : path) {
        const auto holder = tree.find(above);
        // What lies in .git can make git run commands.
        plain = plain && part != ".." && lowerCase(part.string()) != ".git" &&
                (holder == tree.end() || !holder->second);
        above /= part;
    }
    if (!plain || (tree.at(path) && (!path.has_filename() || path == ".")))
        throw InputError(fmt::format("the stored path '{}' cannot be restored", path.string()));
}

/// False if it is there already.
bool needsWriting(const fs::path& folder, const fs::path& path,
                  const std::optional<std::string>& content) {
    fs::path place = folder;
    for (const fs::path& part : path) {
        place /= part;
        std::error_code unreadable;
        const fs::file_status status = symlink_status(place, unreadable);
        if (!exists(status)) return true;
        const bool fits = content && place == folder / path
                              ? is_regular_file(status) && file_size(place) == content->size() &&
                                    readFile(place) == *content
                              : is_directory(status);
        if (fits) continue;
        throw InputError({place}, fmt::format("this {} is in the way, so nothing was written; "
                                              "choose another folder",
                                              is_symlink(status)     ? "symbolic link"
                                              : is_directory(status) ? "folder"
                                                                     : "file"));
    }
    return false;
}

/// Goes from descriptor to descriptor, so that a link made since the check isn't followed either.
void createWithin(const fs::path& folder, const fs::path& path,
                  const std::optional<std::string>& content) {
    const std::string action = fmt::format("cannot write '{}'", (folder / path).string());
    Descriptor parent(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    for (const fs::path& part : content ? path.parent_path() : path) {
        if (part.empty()) continue;
        if (mkdirat(parent.get(), part.c_str(), 0777) != 0 && errno != EEXIST)
            throw systemError(action);
        parent = Descriptor(
            openat(parent.get(), part.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        if (!parent.valid()) throw systemError(action);
    }
    if (!content) return;
    const bool runs = content->starts_with("#!") || content->starts_with("\177ELF");
    const Descriptor file(openat(parent.get(), path.filename().c_str(),
                                 O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, runs ? 0777 : 0666));
    if (!file.valid()) throw systemError(action);
    for (std::string_view rest = *content; !rest.empty();) {
        const ssize_t written = write(file.get(), rest.data(), rest.size());
        if (written < 0) {
            const Error failure = systemError(action);
            // A part of it would be in the way of the next attempt.
            unlinkat(parent.get(), path.filename().c_str(), 0);
            throw Error(failure);
        }
        rest.remove_prefix(written);
    }
}

}  // namespace

void writeTree(const fs::path& folder, const OutputTree& tree) {
    std::vector<const OutputTree::value_type*> wanted;
    for (const auto& entry : tree) {
        requirePlain(entry.first, tree);
        if (needsWriting(folder, entry.first, entry.second)) wanted.push_back(&entry);
    }
    std::error_code failure;
    create_directories(folder, failure);
    if (failure) throw InputError({folder}, "cannot make this folder: " + failure.message());
    for (const auto* entry : wanted) createWithin(folder, entry->first, entry->second);
}

}  // namespace hone
