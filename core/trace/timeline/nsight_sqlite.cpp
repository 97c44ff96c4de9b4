#include <fmt/core.h>
#include <sqlite3.h>

#include <fstream>
#include <set>

#include "core/base/temporary_folder.h"
#include "core/trace/timeline/importers.h"

namespace hone {
namespace {

/// A table of events, and SQL for what Hone takes from its row `e`.
struct NsightTable {
    const char* name;
    LaneKind kind;
    bool onGpu;
    /// Either may be NULL.
    const char* text;
    const char* stringId;
    const char* bytes;
};

constexpr int longestNsightValue = 16 << 20;
constexpr std::size_t mostKeptNsightNames = 4096;

// The numbers are those of CUpti_ActivityMemcpyKind.
constexpr const char* nsightCopyName =
    "'Memcpy ' || CASE copyKind WHEN 1 THEN 'HtoD' WHEN 2 THEN 'DtoH' WHEN 3 THEN 'HtoA' "
    "WHEN 4 THEN 'AtoH' WHEN 5 THEN 'AtoA' WHEN 6 THEN 'AtoD' WHEN 7 THEN 'DtoA' "
    "WHEN 8 THEN 'DtoD' WHEN 9 THEN 'HtoH' WHEN 10 THEN 'PtoP' WHEN 11 THEN 'HtoD (unified)' "
    "WHEN 12 THEN 'DtoH (unified)' WHEN 13 THEN 'DtoD (unified)' ELSE 'of unknown kind' END";

constexpr std::array<NsightTable, 6> nsightTables{{
    {"CUPTI_ACTIVITY_KIND_KERNEL", LaneKind::Kernel, true, "NULL", "demangledName", "0"},
    {"CUPTI_ACTIVITY_KIND_MEMCPY", LaneKind::Copy, true, nsightCopyName, "NULL", "bytes"},
    {"CUPTI_ACTIVITY_KIND_MEMSET", LaneKind::Copy, true, "'Memset'", "NULL", "bytes"},
    {"CUPTI_ACTIVITY_KIND_GRAPH_TRACE", LaneKind::Span, true, "'Graph ' || graphId", "NULL", "0"},
    {"CUPTI_ACTIVITY_KIND_RUNTIME", LaneKind::Span, false, "NULL", "nameId", "0"},
    {"NVTX_EVENTS", LaneKind::Span, false, "text", "textId", "0"},
}};

/// SQLite would only call a short file malformed, and only once it missed a page.
void requireWholeSqlite(std::string_view header, const std::filesystem::path& file) {
    const auto bigEndian = [&](std::size_t at, std::size_t size) {
        std::uint64_t number = 0;
        for (const char byte : header.substr(at, size))
            number = number << 8 | static_cast<std::uint8_t>(byte);
        return number;
    };
    if (header.size() < 100) throw InputError("it is cut off: it ends inside SQLite's header");
    const std::uint64_t pageSize = bigEndian(16, 2) == 1 ? 65'536 : bigEndian(16, 2);
    const std::uint64_t size = pageSize * bigEndian(28, 4);
    if (file_size(file) < size) {
        throw InputError(
            fmt::format("it is cut off: it has {} of its {} bytes", file_size(file), size));
    }
}

class NsightReader {
public:
    NsightReader(const std::filesystem::path& file, TimelineBuilder& builder) : m_builder(builder) {
        sqlite3* handle = nullptr;
        const int code = sqlite3_open_v2(absolute(file).c_str(), &handle,
                                         SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, nullptr);
        m_database.reset(handle, sqlite3_close_v2);
        if (code != SQLITE_OK) throw InputError(sqlite3_errstr(code));
        sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, longestNsightValue);
        sql::Query::allowScans(handle);
        sql::execute(handle, "BEGIN");
        sql::Query table(handle, "SELECT name FROM sqlite_master WHERE type = 'table'");
        while (table.next()) m_tables.insert(table.text(0));
    }

    void read() {
        if (!m_tables.contains("StringIds")) {
            const bool isRocpd = std::ranges::any_of(
                m_tables, [](const std::string& name) { return name.starts_with("rocpd_"); });
            throw InputError(isRocpd ? "this is rocprofv3's database; Hone reads what "
                                       "'--output-format csv' writes"
                                     : "this SQLite file is not an export of Nsight Systems: it "
                                       "has no table StringIds");
        }
        std::vector<NsightTable> present;
        for (const NsightTable& table : nsightTables) {
            if (!m_tables.contains(table.name)) continue;
            present.push_back(table);
            sql::Query count(m_database.get(),
                             fmt::format("SELECT max(rowid) FROM {}", table.name));
            if (count.next()) m_rows += std::max(0.0, static_cast<double>(count.integer(0)));
        }
        for (const NsightTable& table : present) readTable(table);
        if (m_tables.contains("CUPTI_ACTIVITY_KIND_GRAPH_TRACE")) {
            m_builder.note(
                "kernels in CUDA graphs are counted only with 'nsys profile "
                "--cuda-graph-trace=node'");
        }
        if (m_tables.contains("ThreadNames")) nameThreads();
    }

private:
    /// A globalTid has 24 bits of thread below 24 bits of process.
    static std::string threadKey(std::int64_t globalTid) {
        return fmt::format("thread {}", globalTid & 0xFFFFFF);
    }
    static std::string processKey(std::int64_t globalTid) {
        return fmt::format("process {}", globalTid >> 24 & 0xFFFFFF);
    }

    void readTable(const NsightTable& table) {
        // Marks and the names of domains have no end.
        sql::Query row(m_database.get(),
                       fmt::format(R"(SELECT scan(?, e.start, e."end", {}, {}, {}, {}) FROM {} e )"
                                   R"(WHERE e."end" IS NOT NULL)",
                                   table.onGpu ? "deviceId, streamId" : "globalTid, 0", table.bytes,
                                   table.text, table.stringId, table.name));
        std::map<std::pair<std::int64_t, std::int64_t>, TimelineBuilder::LaneId> lanes;
        std::unordered_map<std::int64_t, EventName> names;
        row.with().scan([&] {
            if (++m_done % 16'384 == 0)
                m_builder.reportReading(std::min(1.0, static_cast<double>(m_done) / m_rows));
            const auto [lane, isNew] = lanes.try_emplace({row.integer(2), row.integer(3)});
            const auto [owner, stream] = lane->first;
            if (isNew) {
                lane->second =
                    table.onGpu ? m_builder.lane(table.kind, fmt::format("GPU {}", owner),
                                                 fmt::format("stream {}", stream))
                                : m_builder.lane(table.kind, processKey(owner), threadKey(owner));
            }
            const TraceEvent event{row.integer(0), row.integer(1),
                                   static_cast<std::uint64_t>(row.integer(4))};
            if (const std::string_view text = row.view(5); !text.empty())
                return m_builder.add(lane->second, text, event);
            if (names.size() == mostKeptNsightNames) names.clear();
            const auto [name, isUnknown] = names.try_emplace(row.integer(6));
            if (isUnknown) name->second = m_builder.enter(table.kind, stringOf(name->first));
            m_builder.add(lane->second, name->second, event);
        });
    }

    /// Valid until the next call.
    std::string_view stringOf(std::int64_t id) {
        if (!m_findString)
            m_findString.emplace(m_database.get(), "SELECT value FROM StringIds WHERE id = ?");
        return m_findString->with(id).next() ? m_findString->view(0) : "(no name)";
    }

    void nameThreads() {
        sql::Query row(m_database.get(), "SELECT globalTid, nameId FROM ThreadNames");
        while (row.next()) {
            const std::string thread = threadKey(row.integer(0));
            m_builder.renameThread(processKey(row.integer(0)), thread,
                                   fmt::format("{} ({})", thread, stringOf(row.integer(1))));
        }
    }

    TimelineBuilder& m_builder;
    std::shared_ptr<sqlite3> m_database;
    std::set<std::string> m_tables;
    std::optional<sql::Query> m_findString;
    double m_rows = 1;
    std::int64_t m_done = 0;
};

}  // namespace

void readNsightSqlite(TraceFile& file, TimelineBuilder& builder) {
    const std::string header(file.block().substr(0, 100));
    std::optional<TemporaryFolder> folder;
    std::filesystem::path path = file.path();
    if (file.isCompressed()) {
        path = folder.emplace().path() / "unpacked.sqlite";
        std::ofstream unpacked(path, std::ios::binary);
        for (std::string_view block = file.block(); !block.empty(); block = file.nextBlock())
            unpacked << block;
        if (!unpacked.flush()) throw systemError("cannot unpack the trace into " + path.string());
    }
    requireWholeSqlite(header, path);
    try {
        NsightReader(path, builder).read();
    } catch (const InputError& error) {
        if (error.location().file.empty()) throw;
        // SQLite's complaint, such as a missing column, less the advice for Hone's own databases.
        throw InputError("this is not an export of Nsight Systems that Hone can read: " +
                         error.cause().substr(0, error.cause().rfind(". ")));
    }
}

}  // namespace hone
