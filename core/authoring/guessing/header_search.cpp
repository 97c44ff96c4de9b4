#include "core/authoring/guessing/header_search.h"

#include <algorithm>

#include "core/project/source.h"
#include "core/project/source_lines.h"

namespace hone::guessing {
namespace {

/// `operand` is that of an #include. A name in angle brackets may be the system's, and so may a
/// folder named `include`.
std::optional<std::filesystem::path> folderOfHeader(const ProjectFiles& files,
                                                    const std::string& operand) {
    constexpr int mostLevels = 4;
    const bool quoted = operand.starts_with('"');
    const std::string name = operand.substr(1, operand.find_first_of("\">", 1) - 1);
    std::vector<const char*> customary{"Common", "common", "common/inc", "common/include"};
    if (quoted) customary.insert(customary.end(), {"include", "inc", "utils", "."});
    std::filesystem::path above;
    for (int level = 0; level <= mostLevels; ++level, above /= "..") {
        for (const char* place : customary) {
            const std::filesystem::path folder = above / place;
            const bool isSystems =
                files.exists(folder / "stdio.h") || files.exists(folder / "cuda.h");
            if (files.exists(folder / name) && !isSystems) return folder.lexically_normal();
        }
        std::error_code unreadable;
        if (exists(files.locate(above / ".git"), unreadable)) break;
    }
    return std::nullopt;
}

}  // namespace

std::shared_ptr<const Source> loadFindingHeaders(const std::filesystem::path& file,
                                                 Language language, const LoadOptions& options,
                                                 std::vector<std::filesystem::path>& folders) {
    const ProjectFiles files(file, options);
    for (;;) {
        std::vector<std::string> notes;
        auto source = loadSource(files, {file.filename(), {}, language, folders}, notes);
        const std::size_t before = folders.size();
        for (const SourceLine& line : splitSourceLines(source->text, file)) {
            if (line.directive != "include" || line.operand.empty()) continue;
            const auto folder = folderOfHeader(files, line.operand);
            if (folder && std::ranges::count(folders, *folder) == 0) folders.push_back(*folder);
        }
        if (folders.size() == before) return source;
    }
}

}  // namespace hone::guessing
