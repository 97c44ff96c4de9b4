#include "core/share/merge.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/base/text.h"
#include "core/profile/profile_store.h"
#include "core/schedule/control.h"
#include "core/share/contents.h"
#include "core/share/tables.h"
#include "core/store/database.h"
#include "core/store/schema/schema.h"
#include "core/store/store.h"
#include "core/suite/suite_store.h"

namespace hone {
namespace {

using sql::Query;
using sql::Table;

/// A column in the user's words, and what stands between those of several people.
struct Remark {
    const char* column;
    std::string_view separator;
};
constexpr std::array<Remark, 2> remarks{{{"label", " | "}, {"notes", "\n[merged]\n"}}};

/// A sorted set of parts, so that neither order nor repetition matters.
std::string joinRemarks(const std::string& ours, const std::string& theirs,
                        std::string_view separator) {
    if (ours == theirs || theirs.empty()) return ours;
    if (ours.empty()) return theirs;
    const std::string_view mark = trimmed(separator);
    std::set<std::string_view> parts;
    for (std::string_view rest : {std::string_view(ours), std::string_view(theirs)}) {
        while (!rest.empty()) {
            const std::size_t end = std::min(rest.find(mark), rest.size());
            parts.insert(trimmed(rest.substr(0, end)));
            rest.remove_prefix(std::min(end + mark.size(), rest.size()));
        }
    }
    parts.erase("");
    return parts.empty() ? std::max(ours, theirs) : fmt::to_string(fmt::join(parts, separator));
}

/// Merges one source, within the target's transaction.
class Merger {
public:
    Merger(const std::vector<Table>& tables, const std::filesystem::path& source, sqlite3* target,
           const std::function<bool()>& cancelled)
        : m_tables(tables),
          m_source(sql::open(source, sql::Mode::Read)),
          m_target(target),
          m_cancelled(cancelled),
          m_readContent(m_source.get(), "SELECT content FROM contents WHERE hash = ?"),
          m_hasContent(target, "SELECT 1 FROM contents WHERE hash = ?"),
          m_addContent(target, "INSERT INTO contents VALUES (?, ?)") {
        // One snapshot, though a search may be writing to it.
        sql::execute(m_source.get(), "BEGIN");
    }

    void run(MergeReport& report) {
        for (const Table& root : m_tables) {
            if (root.name != root.root) continue;
            Query theirs(m_source.get(), "SELECT id, uuid FROM " + root.name + " ORDER BY id");
            while (theirs.next())
                mergeRoot(root, theirs.integer(0), theirs.text(1), report[root.name]);
        }
    }

private:
    using Ids = std::unordered_map<std::int64_t, std::int64_t>;

    void mergeRoot(const Table& root, std::int64_t theirs, const std::string& uuid,
                   MergeCounts& counts) {
        Query found(m_target, "SELECT id FROM " + root.name + " WHERE uuid = ?");
        if (!found.with(uuid).next()) {
            ++counts.added;
            return copyRoot(root, theirs);
        }
        const std::int64_t ours = found.integer(0);
        found.restart();
        pairIds(root, theirs, ours);
        std::map<std::string, std::string> joined;
        for (const auto& [column, separator] : remarks) {
            if (!root.has(column)) continue;
            const auto read = [&, name = column](sqlite3* database, std::int64_t id) {
                Query row(database, fmt::format("SELECT {} FROM {} WHERE id = ?", name, root.name));
                row.with(id).next();
                return row.text(0);
            };
            joined[column] =
                joinRemarks(read(m_target, ours), read(m_source.get(), theirs), separator);
        }
        const bool fuller = progress(m_source.get(), root, theirs) > progress(m_target, root, ours);
        ++(fuller ? counts.updated : counts.present);
        if (fuller) {
            removeRoot(root, ours);
            copyRoot(root, theirs);
        }
        for (const auto& [column, text] : joined) {
            Query(m_target, fmt::format("UPDATE {} SET {} = ? WHERE id = ?", root.name, column))
                .with(text, ours)
                .next();
        }
    }

    /// Grows with each commit that its writer makes.
    std::vector<double> progress(sqlite3* database, const Table& root, std::int64_t id) const {
        std::vector<std::string> measures;
        if (root.has("state")) measures = {"state != 'running'", "seconds"};
        for (const Table& table : m_tables) {
            if (table.references.contains(0) && table.references.at(0) == root.name &&
                table.root == root.name)
                measures.push_back(
                    fmt::format("(SELECT count(*) FROM {} WHERE {})", table.name, table.belonging));
        }
        // Two imports of one file are the same run. The one that was told more stands for both, or
        // else the first.
        if (root.name == "runs") {
            measures.insert(measures.end(),
                            {"(SELECT total(higher_is_better) FROM metrics WHERE run = ?1)",
                             "(SELECT total(changes_problem) FROM parameters WHERE run = ?1)",
                             "device_name != 'unknown device'", "problem_size != '[]'"});
        }
        measures.emplace_back("-strftime('%s', started)");
        Query row(database,
                  fmt::format("SELECT {} FROM {} WHERE id = ?1", join(measures, ", "), root.name));
        row.with(id).next();
        std::vector<double> values(measures.size());
        for (int at = 0; at < std::ssize(measures); ++at) values[at] = row.number(at);
        return values;
    }

    /// Rows are only ever added, so two copies have the same ones in the same order. Keeping our
    /// ids keeps what refers to them, such as a profile.
    void pairIds(const Table& root, std::int64_t theirRoot, std::int64_t ourRoot) {
        for (const Table& table : m_tables) {
            if (table.root != root.name || !table.has("id")) continue;
            const std::string text =
                fmt::format("SELECT id FROM {} WHERE {} ORDER BY id", table.name, table.belonging);
            Query theirs(m_source.get(), text);
            Query ours(m_target, text);
            Ids& ids = m_ids[table.name];
            for (theirs.with(theirRoot), ours.with(ourRoot); theirs.next() && ours.next();)
                ids[theirs.integer(0)] = ours.integer(0);
        }
    }

    void removeRoot(const Table& root, std::int64_t id) {
        // Backwards, since a row is found through its owner.
        for (std::size_t at = m_tables.size(); at-- > 0;) {
            const Table& table = m_tables[at];
            if (table.root != root.name) continue;
            Query(m_target, fmt::format("DELETE FROM {} WHERE {}", table.name, table.belonging))
                .with(id)
                .next();
        }
    }

    void copyRoot(const Table& root, std::int64_t id) {
        for (const Table& table : m_tables) {
            if (table.root == root.name) copyRows(table, id);
        }
    }

    void copyRows(const Table& table, std::int64_t root) {
        const std::string columns = join(table.columns, ", ");
        const int count = static_cast<int>(table.columns.size());
        Query from(m_source.get(), fmt::format("SELECT {} FROM {} WHERE {} ORDER BY rowid", columns,
                                               table.name, table.belonging));
        Query to(m_target, fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name, columns,
                                       sql::placeholders(count)));
        // For each column that holds an id, what that becomes here.
        std::vector<const Ids*> renumbering(count);
        std::vector<int> hashes;
        for (const auto& [column, target] : table.references) {
            if (target == "contents") hashes.push_back(column);
            if (target != "contents") renumbering[column] = &m_ids[target];
        }
        Ids* own = table.has("id") ? &m_ids[table.name] : nullptr;
        if (own != nullptr) renumbering.back() = own;

        for (from.with(root); from.next();) {
            if (m_rows++ % 256 == 0 && m_cancelled && m_cancelled()) throw Stopped();
            to.restart();
            for (int at = 0; at < count; ++at) {
                const Ids* ids = renumbering[at];
                if (ids == nullptr) {
                    to.add(Query::Column{from, at});
                } else if (const auto id = ids->find(from.integer(at)); id != ids->end()) {
                    to.add(id->second);
                } else {
                    to.add(NAN);
                }
            }
            insert(to, from);
            if (own != nullptr)
                (*own)[from.integer(count - 1)] = sqlite3_last_insert_rowid(m_target);
            for (const int column : hashes) {
                if (!from.view(column).empty()) copyContent(from.view(column));
            }
        }
    }

    /// A row that breaks the schema's rules is the source's fault.
    void insert(Query& to, const Query& from) const {
        try {
            to.next();
        } catch (const InputError&) {
            if (sqlite3_errcode(m_target) == SQLITE_CONSTRAINT)
                from.damaged(sqlite3_errmsg(m_target));
            throw;
        }
    }

    void copyContent(std::string_view key) {
        const bool present = m_hasContent.with(key).next();
        m_hasContent.restart();
        if (present) return;
        // All later runs with this file would share a spoilt copy.
        if (!m_readContent.with(key).next() || !unpackContent(key, m_readContent.view(0)))
            m_readContent.damaged("a file's content is missing, or not as it was stored");
        m_addContent.with(key, Query::Column{m_readContent, 0}).next();
    }

    const std::vector<Table>& m_tables;
    std::shared_ptr<sqlite3> m_source;
    sqlite3* m_target;
    const std::function<bool()>& m_cancelled;
    Query m_readContent;
    Query m_hasContent;
    Query m_addContent;
    /// By table: the target's id for each of the source's.
    std::map<std::string, Ids> m_ids;
    std::size_t m_rows = 0;
};

/// A row that cannot be read would keep the target's own from being listed or exported.
void requireMergeable(const std::filesystem::path& source, const std::vector<Table>& tables) {
    const std::shared_ptr<sqlite3> database = sql::open(source, sql::Mode::Read);
    for (const Table& table : tables) {
        const Query compiles(database.get(), fmt::format("SELECT {} FROM {}",
                                                         join(table.columns, ", "), table.name));
    }
    const Store store(source);
    for (const Run& run : store.runs()) store.forEachResult(run, [](const Result&) {});
    Query detail(database.get(),
                 "SELECT message, log, samples_ms, steps, counters FROM details "
                 "WHERE steps != '[]' OR counters != '{}'");
    while (detail.next()) sql::readDetail(detail, 0);
    listProfiles(source);
    readSuiteRuns(source);
}

}  // namespace

MergeReport mergeDatabases(std::span<const std::filesystem::path> sources,
                           const std::filesystem::path& database,
                           const std::function<bool()>& cancelled) {
    const std::vector<Table> tables = sql::describeTables(sql::schema());
    for (const std::filesystem::path& source : sources) requireMergeable(source, tables);
    // Closing it undoes whatever is not committed.
    const std::shared_ptr<sqlite3> target =
        sql::open(database, sql::Mode::Write, [&] { return !cancelled || !cancelled(); });
    // Keys for reuse arrive in no order, so their whole index should fit: 256 MiB.
    sql::execute(target.get(), "PRAGMA cache_size = -262144; BEGIN IMMEDIATE");
    MergeReport report;
    for (const std::filesystem::path& source : sources) {
        if (!equivalent(source, database))
            Merger(tables, source, target.get(), cancelled).run(report);
    }
    sql::execute(target.get(), "COMMIT");
    return report;
}

std::string describeMerge(const MergeReport& report) {
    std::vector<std::string> parts;
    for (const auto& [count, outcome] : {std::pair(&MergeCounts::added, "added"),
                                         {&MergeCounts::updated, "updated"},
                                         {&MergeCounts::present, "already there"}}) {
        for (const auto& [table, counts] : report) {
            if (counts.*count == 0) continue;
            std::string noun = table.substr(0, table.size() - (counts.*count == 1 ? 1 : 0));
            std::ranges::replace(noun, '_', ' ');
            parts.push_back(fmt::format("{} {} {}", counts.*count, noun, outcome));
        }
    }
    return parts.empty() ? "nothing to add" : join(parts, ", ");
}

}  // namespace hone
