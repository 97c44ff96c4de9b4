#include "core/trace/timeline/timeline_store.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/store/database.h"
#include "core/trace/timeline/timeline.h"

namespace hone {
namespace {

std::vector<TimelineSummary> readSummaries(sqlite3* database) {
    std::vector<TimelineSummary> summaries;
    sql::Query row(database,
                   "SELECT id, uuid, started, origin, format, zero_ns, length_ns, events, kernels, "
                   "kernel_ns, copies, copy_ns, busy_ns, idle_ns, gpus, notes FROM timelines ORDER "
                   "BY started, id");
    while (row.next()) {
        summaries.push_back({.id = row.integer(0),
                             .uuid = row.text(1),
                             .started = row.text(2),
                             .origin = row.text(3),
                             .format = row.text(4),
                             .zero = row.integer(5),
                             .length = row.integer(6),
                             .events = row.integer(7),
                             .kernels = {row.integer(8), row.integer(9)},
                             .copies = {row.integer(10), row.integer(11)},
                             .busy = row.integer(12),
                             .idle = row.integer(13),
                             .gpus = row.integer(14)});
        for (const std::string_view note : split(row.view(15), '\n')) {
            if (!note.empty()) summaries.back().notes.emplace_back(note);
        }
    }
    return summaries;
}

}  // namespace

TimelineSummary storeTimeline(const Timeline& timeline, const std::filesystem::path& database) {
    // Closing it undoes whatever is not committed.
    const std::shared_ptr<sqlite3> target = sql::open(database, sql::Mode::Write);
    sql::execute(target.get(), "BEGIN IMMEDIATE");
    TimelineSummary summary = timeline.summary();
    sql::Query row(target.get(),
                   "INSERT INTO timelines VALUES (NULL, lower(hex(randomblob(16))), "
                   "strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), " +
                       sql::placeholders(13) + ") RETURNING id, uuid, started");
    row.with(summary.origin, summary.format, summary.zero, summary.length, summary.events,
             summary.kernels.count, summary.kernels.nanoseconds, summary.copies.count,
             summary.copies.nanoseconds, summary.busy, summary.idle, summary.gpus,
             join(summary.notes, "\n"))
        .next();
    summary.id = row.integer(0);
    summary.uuid = row.text(1);
    summary.started = row.text(2);
    row.restart();
    timeline.copyTo(target.get(), summary.id);
    sql::execute(target.get(), "COMMIT");
    return summary;
}

TimelineSummary importTimeline(const std::filesystem::path& file,
                               const std::filesystem::path& database,
                               const TimelineProgress& progress) {
    return storeTimeline(*readTimeline(file, progress), database);
}

std::vector<TimelineSummary> listTimelines(const std::filesystem::path& database) {
    return readSummaries(sql::open(database, sql::Mode::Read).get());
}

std::shared_ptr<const Timeline> openTimeline(const std::filesystem::path& database,
                                             std::int64_t id) {
    const std::shared_ptr<sqlite3> source = sql::open(database, sql::Mode::Read);
    for (TimelineSummary& summary : readSummaries(source.get())) {
        if (summary.id == id) return std::make_shared<Timeline>(source, std::move(summary));
    }
    throw InputError({database}, fmt::format("it has no timeline {}", id));
}

bool isHoneDatabase(const std::filesystem::path& file) {
    std::error_code absent;
    if (!is_regular_file(file, absent)) return false;
    if (file.string().ends_with(".hone.db")) return true;
    // Through SQLite, since closing the file in any other way drops this process's locks on it.
    try {
        sql::open(file, sql::Mode::Read);
        return true;
    } catch (const InputError& error) {
        return error.cause().starts_with("a newer Hone");
    }
}

}  // namespace hone
