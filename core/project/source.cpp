#include "core/project/source.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/files.h"
#include "core/project/limits.h"
#include "core/project/source_lines.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

bool opensCondition(const SourceLine& line) {
    return line.directive == "if" || line.directive == "ifdef" || line.directive == "ifndef";
}

bool switchesBranch(const SourceLine& line) {
    return line.directive == "else" || line.directive.starts_with("elif");
}

bool isPragmaOnce(const SourceLine& line) {
    return line.directive == "pragma" && line.operand == "once";
}

/// Whether `line` is "#ifndef macro", in any of its spellings.
bool testsUndefined(const SourceLine& line, const std::string& macro) {
    std::string test = line.operand;
    std::erase_if(test, [](char letter) {
        return std::string_view(" \t()").find(letter) != std::string_view::npos;
    });
    return line.directive == "ifndef" ? test == macro
                                      : line.directive == "if" && test == "!defined" + macro;
}

/// A source file, read once however often it is included.
struct Unit {
    fs::path path;
    std::vector<SourceLine> lines;
    /// The macro that stands in for its "#pragma once", if it has one.
    std::string once;
    /// Its include guard, if all of it is within one: the macro, and the #ifndef and #define.
    std::string guard;
    const SourceLine* guardTest = nullptr;
    const SourceLine* guardDefinition = nullptr;
    /// How often it is being expanded at this moment.
    int active = 0;
};

void findGuard(Unit& unit) {
    std::vector<const SourceLine*> code;
    for (const SourceLine& line : unit.lines) {
        if (!line.blank && !isPragmaOnce(line)) code.push_back(&line);
    }
    if (code.size() < 3 || code[1]->directive != "define") return;
    const std::string macro(leadingWord(code[1]->operand));
    if (!testsUndefined(*code[0], macro)) return;
    int depth = 0;
    for (const SourceLine* line : code) {
        if (opensCondition(*line)) ++depth;
        if (line->directive == "endif") --depth;
        if ((depth == 0) != (line == code.back()) || (depth == 1 && switchesBranch(*line))) return;
    }
    unit.guard = macro;
    unit.guardTest = code[0];
    unit.guardDefinition = code[1];
}

class Flattener {
public:
    Flattener(const ProjectFiles& files, const SourceRequest& request,
              std::vector<std::string>& notes)
        : m_files(files), m_request(request), m_notes(notes) {}

    Source run() {
        m_source.language = m_request.language;
        expand(load(m_request.file, m_request.namedAt));
        return std::move(m_source);
    }

private:
    Unit& load(const fs::path& name, const Location& namedAt) {
        std::error_code unreadable;
        const fs::path path = m_files.relative(name);
        const fs::path identity = fs::weakly_canonical("." / m_files.locate(path), unreadable);
        const auto [entry, added] = m_units.try_emplace(identity);
        Unit& unit = entry->second;
        if (!added) return unit;
        m_source.files.push_back(
            {path.string(), m_files.readText(path, namedAt, limits::sourceBytes)});
        parse(unit, path, m_source.files.back().content, m_files.locate(path));
        return unit;
    }

    /// A header that comes with Hone. It goes by its bare name, wherever Hone is installed.
    Unit* loadOwnHeader(const std::string& name) {
        const fs::path file = resourceFolder() / "include" / name;
        if (!name.starts_with("hone/") || !m_files.exists(file)) return nullptr;
        const auto [entry, added] = m_units.try_emplace(file);
        if (added) parse(entry->second, name, readFile(file), file);
        return &entry->second;
    }

    static void parse(Unit& unit, const fs::path& path, std::string_view text,
                      const fs::path& file) {
        unit.path = path;
        unit.lines = splitSourceLines(text, file);
        if (std::ranges::any_of(unit.lines, isPragmaOnce)) {
            unit.once = "HONE_ONCE_" + hashBytes(path.string()).hex();
        }
        findGuard(unit);
    }

    /// Makes the compiler count the next line as line `number` of `unit`.
    void markLine(const Unit& unit, int number) {
        m_source.text += fmt::format("#line {} \"", number);
        for (const char letter : unit.path.string()) {
            if (letter == '"' || letter == '\\') m_source.text += '\\';
            m_source.text += letter;
        }
        m_source.text += "\"\n";
    }

    /// The macro that keeps a second copy of `unit` from being compiled, if one can be relied on.
    [[nodiscard]] std::string reliableGuard(const Unit& unit) const {
        if (!unit.once.empty()) return unit.once;
        return m_otherMacros.contains(unit.guard) ? "" : unit.guard;
    }

    [[nodiscard]] bool certainlyIncluded(const Unit& unit) const {
        return std::ranges::any_of(m_branches, [guard = reliableGuard(unit)](const auto& guards) {
            return guards.contains(guard);
        });
    }

    void expand(Unit& unit) {
        ++unit.active;
        ++m_depth;
        const std::size_t outerBranches = m_branches.size();
        const bool ownGuardHolds = !m_otherMacros.contains(unit.guard);
        if (const std::string guard = reliableGuard(unit); !guard.empty()) {
            m_branches.back().insert(guard);
        }
        markLine(unit, 1);
        if (!unit.once.empty()) {
            m_source.text += fmt::format("#ifndef {0}\n#define {0}\n", unit.once);
            markLine(unit, 1);
        }
        // A #line in a branch that is not taken has no effect, so each later branch needs its own.
        bool shifted = false;
        for (const SourceLine& line : unit.lines) {
            if (isPragmaOnce(line)) {
                m_source.text.append(line.nextNumber - line.number, '\n');
            } else if (line.directive == "include" && include(unit, line)) {
                markLine(unit, line.nextNumber);
                shifted = true;
            } else {
                m_source.text += line.text;
                const bool isGuard = &line == unit.guardTest || &line == unit.guardDefinition;
                if (!isGuard || !ownGuardHolds) follow(line, outerBranches);
                if (shifted && (switchesBranch(line) || line.directive == "endif")) {
                    markLine(unit, line.nextNumber);
                }
            }
        }
        if (!unit.once.empty()) m_source.text += "#endif\n";
        m_branches.resize(outerBranches);
        --m_depth;
        --unit.active;
    }

    void follow(const SourceLine& line, std::size_t outerBranches) {
        if (line.directive == "define" || line.directive == "undef") {
            m_otherMacros.emplace(leadingWord(line.operand));
        } else if (opensCondition(line)) {
            m_branches.emplace_back();
        } else if (m_branches.size() > outerBranches) {
            if (switchesBranch(line)) m_branches.back().clear();
            if (line.directive == "endif") m_branches.pop_back();
        }
    }

    [[nodiscard]] std::optional<fs::path> search(const Unit& from, std::string_view name,
                                                 bool quoted) const {
        std::vector<fs::path> folders = m_request.includeFolders;
        folders.insert(quoted ? folders.begin() : folders.end(), from.path.parent_path());
        for (const fs::path& folder : folders) {
            const fs::path candidate = folder / name;
            // A header may wrap the system's header of the same name.
            if (!quoted && m_files.relative(candidate) == from.path) continue;
            if (m_files.exists(candidate)) return candidate;
        }
        return std::nullopt;
    }

    /// False where the directive is left to the compiler.
    bool include(const Unit& from, const SourceLine& line) {
        const Location location{m_files.locate(from.path), line.number};
        const bool quoted = line.operand.starts_with('"');
        if (!quoted && !line.operand.starts_with('<')) {
            m_notes.push_back(location.prefix() +
                              "an #include of a macro finds only system headers");
            return false;
        }
        const std::size_t end = line.operand.find(quoted ? '"' : '>', 1);
        const std::string name = line.operand.substr(1, end - 1);
        const auto path = search(from, name, quoted);
        Unit* own = path ? nullptr : loadOwnHeader(name);
        if (!path && own == nullptr) return false;
        if (m_source.text.size() > limits::sourceBytes || ++m_includes > limits::includes ||
            m_depth > limits::includeDepth) {
            throw InputError(location,
                             fmt::format("the headers exceed {}, {} includes or {} levels; "
                                         "give them include guards",
                                         formatBytes(limits::sourceBytes), limits::includes,
                                         limits::includeDepth));
        }
        Unit& header = path ? load(*path, location) : *own;
        if (certainlyIncluded(header)) return true;
        // One more round is legitimate: a guard further down the cycle may end it.
        if (header.active > 1) {
            markLine(from, line.number);
            m_source.text += "#error \"this header includes itself; give it an include guard\"\n";
        } else {
            expand(header);
        }
        return true;
    }

    const ProjectFiles& m_files;
    const SourceRequest& m_request;
    std::vector<std::string>& m_notes;
    Source m_source;
    std::map<fs::path, Unit> m_units;
    std::size_t m_includes = 0;
    std::size_t m_depth = 0;
    /// For the top level and each open branch of a condition, the guards that it has defined.
    std::vector<std::set<std::string>> m_branches{1};
    /// Macros that something other than an include guard defines or undefines.
    std::set<std::string> m_otherMacros;
};

}  // namespace

std::shared_ptr<const Source> loadSource(const ProjectFiles& files, const SourceRequest& request,
                                         std::vector<std::string>& notes) {
    return std::make_shared<const Source>(Flattener(files, request, notes).run());
}

}  // namespace hone
