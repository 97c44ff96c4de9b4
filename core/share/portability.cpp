#include "core/share/portability.h"

#include <algorithm>
#include <set>

#include "core/project/options.h"
#include "core/project/source_lines.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

/// What a project's text says that may be a path.
struct Mentions {
    std::set<std::string> texts;
    std::vector<fs::path> includeFolders;
};

void collectMentions(const Node& node, const ProjectFiles& files, Mentions& mentions) {
    if (node.isText()) mentions.texts.insert(node.text());
    for (const Node& child : node.children) {
        collectMentions(child, files, mentions);
        if (node.kind != Node::Kind::Table) continue;
        for (const Node& item : child.items()) {
            if (child.key == "include" && item.isText())
                mentions.includeFolders.emplace_back(item.text());
        }
        if (child.key != "options" && child.key != "CompilerOptions") continue;
        try {
            std::ranges::move(readCompilerOptions(child.items(), files).includeFolders,
                              std::back_inserter(mentions.includeFolders));
        } catch (const InputError&) {  // another kernel's fault, or a parameter of this name
        }
    }
}

Mentions mentionsIn(const fs::path& project, const std::string& text) {
    const LoadOptions options;
    const bool isJson = lowerCase(project.extension().string()) == ".json";
    Mentions mentions;
    collectMentions(isJson ? parseJson(text, project) : parseToml(text, project),
                    ProjectFiles(project, options), mentions);
    return mentions;
}

/// Where it stands as a whole string, or as the folder in an option.
void replacePath(std::string& text, const std::string& from, const std::string& to) {
    const auto isEdge = [](char letter, std::string_view edges) {
        return edges.find(letter) != std::string_view::npos;
    };
    for (std::size_t at = 1; (at = text.find(from, at)) != std::string::npos;) {
        const bool whole = (isEdge(text[at - 1], "\"' =") ||
                            std::string_view(text).substr(0, at).ends_with("-I")) &&
                           isEdge(text[at + from.size()], "\"' \\");
        if (whole) text.replace(at, from.size(), to);
        at += whole ? to.size() : 1;
    }
}

/// It leads to the same place in any tree that has that place.
bool isDirect(const fs::path& path) {
    const fs::path normal = path.lexically_normal();
    const auto climbs = static_cast<std::size_t>(std::ranges::count(path, fs::path("..")));
    return path.is_relative() && climbs == climbOf(normal);
}

class Relocation {
public:
    Relocation(const fs::path& project, std::span<const SourceFile> sources,
               std::span<const std::string> otherPaths)
        : m_files(project, m_options), m_mentions(mentionsIn(project, sources.front().content)) {
        m_kept.insert(otherPaths.begin(), otherPaths.end());
        for (const SourceFile& source : sources) m_kept.insert(source.path);
        std::size_t climb = 0;
        for (const fs::path& path : m_kept) {
            m_byIdentity.try_emplace(identityOf(path), path);
            climb = std::max(climb, climbOf(path));
        }
        for (const fs::path& folder : m_mentions.includeFolders) {
            std::error_code unreadable;
            if (folder.empty() || !is_directory(m_files.locate(folder), unreadable)) continue;
            m_folders[folder] = m_files.relative(folder);
            climb = std::max(climb, climbOf(m_folders[folder]));
        }
        fs::path above = absolute(project).lexically_normal().parent_path();
        for (; climb > 0; --climb, above = above.parent_path())
            m_home = (above.has_filename() ? above.filename() : "project") / m_home;
    }

    [[nodiscard]] std::vector<Attachment> layout() const {
        std::set<fs::path> folders;
        for (const auto& [written, direct] : m_folders) folders.insert(direct);
        std::vector<Attachment> attachments;
        attachments.reserve(folders.size() + 1);
        for (const fs::path& folder : folders)
            attachments.push_back({Attachment::Kind::Folder, folder});
        if (!m_home.empty()) attachments.push_back({Attachment::Kind::Home, m_home});
        return attachments;
    }

    [[nodiscard]] std::string portableProject(std::string text) const {
        for (const std::string& written : m_mentions.texts) {
            if (!m_files.exists(written) || leadsToKept(".", written)) continue;
            if (const auto kept = m_byIdentity.find(identityOf(written));
                kept != m_byIdentity.end())
                replacePath(text, written, kept->second);
        }
        for (const auto& [written, direct] : m_folders) {
            if (!isDirect(written) ||
                (written / "").lexically_normal() != (direct / "").lexically_normal())
                replacePath(text, written, direct);
        }
        return text;
    }

    /// The text that is compiled stays the same, since Hone puts headers in place itself.
    [[nodiscard]] std::string portableSource(const SourceFile& source) const {
        std::string text = source.content;
        const fs::path folder = fs::path(source.path).parent_path();
        for (const std::string& operand : includesOf(source)) {
            const std::optional<fs::path> header =
                detourTo(folder, operand.substr(1, operand.size() - 2));
            if (!header) continue;
            const fs::path direct =
                (m_home / *header)
                    .lexically_normal()
                    .lexically_relative((m_home / folder / ".").lexically_normal());
            const std::string replacement = '"' + direct.string() + '"';
            for (std::size_t at = 0; (at = text.find(operand, at)) != std::string::npos;
                 at += replacement.size())
                text.replace(at, operand.size(), replacement);
        }
        return text;
    }

private:
    /// With their quotes or angle brackets.
    static std::set<std::string> includesOf(const SourceFile& source) {
        std::set<std::string> operands;
        try {
            for (const SourceLine& line : splitSourceLines(source.content, source.path)) {
                const std::size_t end = line.operand.find_first_of("\">", 1);
                if (line.directive == "include" && end != std::string::npos)
                    operands.insert(line.operand.substr(0, end + 1));
            }
        } catch (const InputError&) {  // a generator's script, which is no C
        }
        return operands;
    }

    [[nodiscard]] fs::path identityOf(const fs::path& path) const {
        std::error_code unreadable;
        return weakly_canonical(absolute("." / m_files.locate(path)), unreadable);
    }

    [[nodiscard]] bool leadsToKept(const fs::path& folder, std::string name) const {
        std::ranges::replace(name, '\\', '/');
        return isDirect(name) && m_kept.contains((folder / name).lexically_normal());
    }

    /// The header that `name` means in a file of `folder`, if it won't be found by that name.
    [[nodiscard]] std::optional<fs::path> detourTo(const fs::path& folder,
                                                   const std::string& name) const {
        std::vector<fs::path> searched{folder};
        for (const auto& [written, direct] : m_folders) searched.push_back(direct);
        for (const fs::path& place : searched) {
            if (leadsToKept(place, name)) return {};
        }
        for (const fs::path& place : searched) {
            const auto kept = m_byIdentity.find(identityOf(place / name));
            if (kept != m_byIdentity.end()) return kept->second;
        }
        return {};
    }

    LoadOptions m_options;
    ProjectFiles m_files;
    Mentions m_mentions;
    std::set<fs::path> m_kept;
    std::map<fs::path, fs::path> m_byIdentity;
    /// Include folders as written, and the direct way to each.
    std::map<fs::path, fs::path> m_folders;
    fs::path m_home;
};

}  // namespace

std::vector<Attachment> makePortable(const fs::path& project, std::span<const SourceFile> sources,
                                     std::span<const std::string> otherPaths) {
    const Relocation relocation(project, sources, otherPaths);
    std::vector<Attachment> attachments = relocation.layout();
    for (const SourceFile& source : sources) {
        std::string text = &source == sources.data() ? relocation.portableProject(source.content)
                                                     : relocation.portableSource(source);
        if (text != source.content)
            attachments.push_back(
                attachmentOf(Attachment::Kind::Portable, source.path, std::move(text)));
    }
    return attachments;
}

std::size_t climbOf(const fs::path& path) {
    const auto firstName =
        std::find_if(path.begin(), path.end(), [](const fs::path& part) { return part != ".."; });
    return std::distance(path.begin(), firstName);
}

}  // namespace hone
