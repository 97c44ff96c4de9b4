#include "core/project/project_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/files.h"

namespace hone {

namespace fs = std::filesystem;

ProjectFiles::ProjectFiles(const fs::path& project, const LoadOptions& options)
    : m_folder(project.parent_path()), m_options(&options) {}

bool ProjectFiles::exists(const fs::path& name) const {
    std::error_code unreadable;
    return unsaved(name) != nullptr || fs::is_regular_file(locate(name), unreadable);
}

std::string ProjectFiles::read(const fs::path& name, const Location& namedAt) const {
    const std::string* text = unsaved(name);
    return text != nullptr ? *text : readFile(locate(name), namedAt);
}

std::string ProjectFiles::readText(const fs::path& name, const Location& namedAt,
                                   std::size_t mostBytes) const {
    if (size(name) > mostBytes) {
        throw InputError(namedAt, fmt::format("'{}' is larger than {}, the limit for such a file",
                                              locate(name).string(), formatBytes(mostBytes)));
    }
    std::string text = read(name, namedAt);
    if (text.find('\0') != std::string::npos) {
        throw InputError(namedAt, fmt::format("'{}' is not UTF-8 text; save it as UTF-8",
                                              locate(name).string()));
    }
    return text;
}

std::uintmax_t ProjectFiles::size(const fs::path& name) const {
    if (const std::string* text = unsaved(name)) return text->size();
    std::error_code unreadable;
    const std::uintmax_t bytes = fs::file_size(locate(name), unreadable);
    return unreadable ? 0 : bytes;
}

fs::path ProjectFiles::locate(const fs::path& name) const {
    std::string portable = name;
    std::ranges::replace(portable, '\\', '/');  // as written on Windows
    return m_folder / portable;
}

fs::path ProjectFiles::relative(const fs::path& name) const {
    const fs::path folder = absolute(".");
    const fs::path file = absolute(name);
    fs::path tidy = file.lexically_normal().lexically_relative(folder.lexically_normal());
    // After a symbolic link, ".." doesn't lead where the text suggests.
    std::error_code absent;
    if (!fs::exists(file, absent) || fs::equivalent(file, folder / tidy, absent)) return tidy;
    return fs::relative(file, folder, absent);
}

fs::path ProjectFiles::absolute(const fs::path& name) const {
    return fs::absolute("." / locate(name));
}

const std::string* ProjectFiles::unsaved(const fs::path& name) const {
    const auto found = m_options->unsaved.find(absolute(name).lexically_normal());
    return found != m_options->unsaved.end() ? &found->second : nullptr;
}

}  // namespace hone
