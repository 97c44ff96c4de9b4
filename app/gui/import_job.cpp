#include "app/gui/import_job.h"

#include <fmt/core.h>

#include <QFile>

#include "core/base/text.h"
#include "core/profile/profile_store.h"
#include "core/trace/thread/thread_trace.h"
#include "core/trace/timeline/timeline_store.h"
#include "views/common/data_folder.h"

namespace hone {
namespace {

/// A file dialog cannot choose a folder, so any of a decoded folder's files stands for it.
std::filesystem::path wholeTraceOf(const std::filesystem::path& path) {
    std::error_code ignored;
    const bool isPart =
        path.extension() == ".json" && exists(path.parent_path() / "filenames.json", ignored);
    return isPart || !path.has_filename() ? path.parent_path() : path;
}

}  // namespace

bool looksLikeTrace(const std::filesystem::path& path) {
    std::error_code ignored;
    if (is_directory(wholeTraceOf(path), ignored)) return true;
    const std::string extension = lowerCase(path.extension().string());
    if (extension != ".json") {
        return QStringList{".csv", ".gz", ".sqlite", ".sqlite3", ".att", ".nsys-rep", ".pftrace"}
            .contains(QString::fromStdString(extension));
    }
    // A T1 file is JSON too, but never a list, and has no events.
    QFile file(path);
    if (!is_regular_file(path, ignored) || !file.open(QIODevice::ReadOnly)) return false;
    QByteArray head = file.read(1 << 20);
    if (head.startsWith("\xEF\xBB\xBF")) head.remove(0, 3);
    return head.trimmed().startsWith('[') || head.contains("\"traceEvents\"");
}

std::filesystem::path ownTraceDatabase() {
    return dataFolder() / "traces.hone.db";
}

ImportJob::ImportJob(const std::filesystem::path& trace, std::filesystem::path database)
    : ExplainingJob(std::vector<std::string>()),
      m_trace(wholeTraceOf(trace)),
      m_database(std::move(database)) {
    setLoaded();
}

QString ImportJob::title() const {
    return tr("Import of %1").arg(QString::fromStdString(m_trace.filename()));
}

QueuedJob::Ending ImportJob::work(Control& control) {
    create_directories(m_database.parent_path());
    const std::string ending =
        fmt::format("Imported {} into {}.", m_trace.filename().string(), m_database.string());
    if (isThreadTrace(m_trace)) {
        Profile profile = readThreadTrace(m_trace);
        if (control.stopped()) throw Stopped();
        storeProfile(m_database, profile);
        noteStored({.database = m_database, .profile = profile.id});
        return {true, ending};
    }
    double told = 0;
    const TimelineSummary summary = importTimeline(m_trace, m_database, [&](double share) {
        if (share - told >= 0.01) {
            post([this, share = told = share] {
                m_progress = share;
                emit changed();
            });
        }
        return !control.stopped();
    });
    noteStored({.database = m_database, .timeline = summary.id});
    return {true, ending + "\n" + join(summary.notes, "\n")};
}

}  // namespace hone
