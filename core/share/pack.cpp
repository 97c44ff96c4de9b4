#include "core/share/pack.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "core/base/files.h"
#include "core/base/temporary_folder.h"
#include "core/project/project_files.h"
#include "core/share/portability.h"
#include "core/store/database.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

/// The files that go into a pack.
class PackList {
public:
    explicit PackList(const fs::path& project) : m_project(project), m_files(project, m_options) {
        for (const std::string& name : kernelNames(project)) {
            const Kernel kernel = loadKernel(project, {.kernel = name});
            for (SourceFile& source : sourcesOf(kernel)) addSource(std::move(source));
            m_others.insert(kernel.dataPaths.begin(), kernel.dataPaths.end());
            addGenerator(kernel.program);
            if (kernel.reference) addGenerator(kernel.reference->program);
        }
    }

    void addExtra(const fs::path& path) {
        if (!exists(path)) throw InputError({path}, "there is no such file");
        for (const fs::path& file : is_directory(path) ? filesIn(path, true) : std::vector{path}) {
            // Results are packed as results, or not at all.
            if (file.filename().string().find(".hone.db") == std::string::npos)
                m_others.insert(m_files.relative(absolute(file)));
        }
    }

    void store(sqlite3* pack, Packed& packed) {
        sql::Query insert(pack, "INSERT INTO packed_files VALUES (NULL, ?, ?, ?, ?, ?)");
        for (const SourceFile& source : m_sources) {
            m_others.erase(source.path);
            packed.files.push_back(source.path);
            storeAttachment(pack, insert.with(),
                            attachmentOf(Attachment::Kind::Source, source.path, source.content));
        }
        const std::vector<std::string> others(m_others.begin(), m_others.end());
        for (const std::string& path : others) {
            const Attachment file = attachFile(m_project.parent_path(), path, largestAttachment);
            storeAttachment(pack, insert.with(), file);
            if (file.content) {
                packed.files.push_back(path);
            } else {
                packed.notes.push_back(fmt::format("'{}' is left out: it is larger than {}.", path,
                                                   formatBytes(largestAttachment)));
            }
        }
        for (const Attachment& attachment : makePortable(m_project, m_sources, others))
            storeAttachment(pack, insert.with(), attachment);
    }

private:
    /// In order, and without hidden ones.
    static std::vector<fs::path> filesIn(const fs::path& folder, bool deep) {
        std::vector<fs::path> found;
        for (fs::recursive_directory_iterator entry(folder,
                                                    fs::directory_options::skip_permission_denied);
             entry != fs::recursive_directory_iterator(); ++entry) {
            const bool hidden = entry->path().filename().string().starts_with('.');
            if (hidden || !deep) entry.disable_recursion_pending();
            if (!hidden && entry->is_regular_file()) found.push_back(entry->path());
        }
        std::ranges::sort(found);
        return found;
    }

    void addSource(SourceFile source) {
        if (std::ranges::count(m_sources, source.path, &SourceFile::path) == 0)
            m_sources.push_back(std::move(source));
    }

    /// What it will include is unknown until it runs, so all headers within its reach go in.
    void addGenerator(const Program& program) {
        if (program.generator.empty()) return;
        for (const std::string& word : program.generator) {
            if (!word.starts_with('/') && m_files.exists(word))
                m_others.insert(m_files.relative(word));
        }
        addHeaders(".", false);
        for (const fs::path& folder : program.includeFolders) addHeaders(folder, true);
    }

    void addHeaders(const fs::path& folder, bool deep) {
        static const std::set<fs::path> extensions{".h", ".hh", ".hpp", ".cuh", ".inc", ".inl"};
        if (!is_directory(m_files.locate(folder))) return;
        for (const fs::path& file : filesIn(m_files.locate(folder), deep)) {
            if (extensions.contains(file.extension()))
                addSource({m_files.relative(absolute(file)), readFile(file)});
        }
    }

    fs::path m_project;
    LoadOptions m_options;
    ProjectFiles m_files;
    std::vector<SourceFile> m_sources;
    std::set<std::string> m_others;
};

}  // namespace

Packed packProject(const fs::path& project, const fs::path& output, const PackOptions& options) {
    // SQLite would play an earlier database's log or journal into the pack.
    for (const char* suffix : {"", "-wal", "-journal"}) {
        if (const fs::path file = output.string() + suffix; exists(symlink_status(file)))
            throw InputError({file}, "this file exists; remove it or choose another name");
    }
    const fs::path folder = absolute(output).parent_path();
    if (!is_directory(folder)) throw InputError({output}, "its folder doesn't exist");
    if (access(folder.c_str(), W_OK) != 0)
        throw InputError({output}, systemError("cannot write to its folder").what());
    PackList list(project);
    for (const fs::path& extra : options.extras) list.addExtra(extra);

    const TemporaryFolder scratch(folder);
    const fs::path draft = scratch.path() / output.filename();
    const fs::path results = options.database.empty() ? defaultDatabase(project) : options.database;
    Packed packed;
    if (options.results && (!options.database.empty() || exists(results)))
        packed.results = mergeDatabases({&results, 1}, draft);
    {
        const std::shared_ptr<sqlite3> pack = sql::open(draft, sql::Mode::Write);
        // Without the log it is one file, and opens wherever it lands.
        sql::execute(pack.get(), "PRAGMA journal_mode = DELETE; BEGIN IMMEDIATE");
        list.store(pack.get(), packed);
        sql::execute(pack.get(), "COMMIT");
    }
    rename(draft, output);
    return packed;
}

}  // namespace hone
