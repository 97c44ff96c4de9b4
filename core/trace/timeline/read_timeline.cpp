#include "core/base/text.h"
#include "core/trace/timeline/importers.h"
#include "core/trace/timeline/timeline_store.h"

namespace hone {
namespace {

/// Why a file that starts like this is not read, and what to do.
std::string whyForeign(std::string_view start, const std::filesystem::path& file) {
    if (start.starts_with("NVIDIA") || file.extension() == ".nsys-rep")
        return "this is Nsight Systems' own report; convert it with 'nsys export --type sqlite'";
    if (start.find("TotalDurationNs") != std::string_view::npos)
        return "this is rocprofv3's summary, which has no times; give its kernel_trace.csv";
    return "this is not a trace that Hone knows. Timelines are Chrome or Kineto JSON, rocprofv3 "
           "CSV with Start_Timestamp and End_Timestamp, and Nsight Systems SQLite";
}

/// Returns the name of its format.
const char* readByContent(TraceFile& file, TimelineBuilder& builder) {
    const std::string_view start = trimmed(file.block()).substr(0, 4096);
    if (start.empty()) throw InputError("it is empty");
    if (start.starts_with("SQLite format 3")) {
        readNsightSqlite(file, builder);
        return "Nsight Systems SQLite";
    }
    if (start.starts_with('{') || start.starts_with('[')) {
        readChromeJson(file, builder);
        return "Chrome JSON";
    }
    if (lowerCase(start).find("start_timestamp") == std::string::npos)
        throw InputError(whyForeign(start, file.path()));
    readRocprofCsv(file, builder);
    return "rocprofv3 CSV";
}

/// rocprofv3 writes kernels, copies and calls to a table each.
std::vector<std::filesystem::path> tracesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code fault;
    for (const auto& entry : std::filesystem::directory_iterator(folder, fault)) {
        const std::string name = entry.path().filename();
        if ((name.ends_with("trace.csv") || name.ends_with("trace.csv.gz")) &&
            !name.starts_with('.') && !entry.is_symlink())
            files.push_back(entry.path());
    }
    if (fault) throw InputError("cannot read this folder: " + fault.message());
    if (files.empty()) {
        throw InputError(
            "this folder holds neither a decoded thread trace nor rocprofv3's *_trace.csv (links "
            "are not followed)");
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

std::shared_ptr<const Timeline> readTimeline(const std::filesystem::path& file,
                                             const TimelineProgress& progress) {
    std::filesystem::path culprit = file;
    try {
        std::error_code absent;
        const auto parts = is_directory(file, absent) ? tracesIn(file) : std::vector{file};
        TimelineBuilder builder(progress);
        const char* format = "";
        for (double done = 0; const std::filesystem::path& part : parts) {
            culprit = part;
            if (isHoneDatabase(part)) throw InputError("this is a Hone database, not a trace");
            TraceFile trace(part, [&](double share) {
                builder.reportReading((done + share) / static_cast<double>(parts.size()));
            });
            format = readByContent(trace, builder);
            ++done;
        }
        culprit = file;
        auto timeline = builder.finish(absolute(file).lexically_normal(), format);
        if (timeline->summary().events == 0)
            throw InputError("it is empty: it holds no kernels, copies, spans or counters");
        return timeline;
    } catch (const InputError& error) {
        if (!error.location().file.empty()) throw;
        throw InputError({culprit}, error.cause());
    }
}

}  // namespace hone
