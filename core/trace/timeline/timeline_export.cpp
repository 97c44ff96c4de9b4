#include "core/trace/timeline/timeline_export.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/output_file.h"
#include "core/exchange/csv.h"
#include "core/exchange/json_values.h"
#include "core/schedule/control.h"

namespace hone {
namespace {

class PerfettoWriter {
public:
    PerfettoWriter(const Timeline& timeline, std::ostream& out)
        : m_timeline(timeline), m_out(out) {}

    void write(const TimelineProgress& progress) {
        const TimelineSummary& summary = m_timeline.summary();
        m_out << R"({"displayTimeUnit":"ns","otherData":)"
              << jsonText({{"origin", summary.origin}, {"zero_ns", std::to_string(summary.zero)}})
              << R"(,"traceEvents":[)";
        std::size_t done = 0;
        for (int position = 0; const Lane& lane : m_timeline.lanes()) {
            for (int depth = 0; depth < lane.depth; ++depth) {
                // On one thread, Perfetto takes events that nest, but drops those that overlap.
                if (depth == 0 || isGpuWork(lane.kind)) beginThread(lane);
                m_timeline.forEachEvent({position, depth}, [&](std::span<const Piece> events) {
                    writeEvents(lane, events);
                    done += events.size();
                    if (progress &&
                        !progress(static_cast<double>(done) / static_cast<double>(summary.events)))
                        throw Stopped();
                });
            }
            ++position;
        }
        m_out << "\n]}\n";
    }

private:
    void beginThread(const Lane& lane) {
        const auto name = [&](const char* what, const std::string& text) {
            m_out << std::exchange(m_separator, ",\n")
                  << jsonText({{"ph", "M"},
                               {"name", what},
                               {"pid", m_pid},
                               {"tid", m_tid},
                               {"args", {{"name", text}}}});
        };
        ++m_tid;
        if (std::exchange(m_pid, lane.process + 1) != lane.process + 1)
            name("process_name", lane.processName);
        if (lane.kind != LaneKind::Counter)
            name("thread_name", lane.name.empty() ? std::string(nameOf(lane.kind)) : lane.name);
    }

    void quoteNames(std::span<const Piece> events) {
        constexpr std::size_t mostKept = 4096;
        if (m_quoted.size() > mostKept) m_quoted.clear();
        std::map<std::uint32_t, std::string> names;
        for (const Piece& event : events) {
            if (!m_quoted.contains(event.name)) names.try_emplace(event.name);
        }
        if (!names.empty()) m_timeline.lookUp(names);
        for (const auto& [position, name] : names) m_quoted[position] = jsonText(name);
    }

    void writeEvents(const Lane& lane, std::span<const Piece> events) {
        static constexpr std::array<std::string_view, 4> categories{"kernel", "gpu_memcpy", "span",
                                                                    "counter"};
        const bool isCounter = lane.kind == LaneKind::Counter;
        const std::string counterName = isCounter ? jsonText(lane.name) : "";
        const std::string head = fmt::format(
            R"({{"ph":"{}","cat":"{}","pid":{},"tid":{},"name":)", isCounter ? 'C' : 'X',
            categories.at(static_cast<std::size_t>(lane.kind)), m_pid, m_tid);
        quoteNames(events);
        m_text.clear();
        const auto to = std::back_inserter(m_text);
        for (const Piece& event : events) {
            m_text.append(m_separator)
                .append(head)
                .append(isCounter ? counterName : m_quoted[event.name]);
            fmt::format_to(to, FMT_COMPILE(R"(,"ts":{}.{:03})"), event.start / 1000,
                           event.start % 1000);
            if (isCounter) {
                fmt::format_to(to, R"(,"args":{{"value":{}}}}})", event.mean);
                continue;
            }
            fmt::format_to(to, FMT_COMPILE(R"(,"dur":{}.{:03})"), event.duration / 1000,
                           event.duration % 1000);
            if (event.count > 1 || event.busy != event.duration) {
                fmt::format_to(to, R"(,"args":{{"burst_launches":{},"burst_busy_ns":{}}})",
                               event.count, event.busy);
            } else if (event.bytes > 0) {
                fmt::format_to(to, R"(,"args":{{"bytes":{}}})", event.bytes);
            }
            m_text += '}';
        }
        m_out << m_text;
    }

    const Timeline& m_timeline;
    std::ostream& m_out;
    const char* m_separator = "\n";
    int m_pid = 0;
    int m_tid = 0;
    std::unordered_map<std::uint32_t, std::string> m_quoted;
    std::string m_text;
};

}  // namespace

void writePerfetto(const Timeline& timeline, std::ostream& out, const TimelineProgress& progress) {
    PerfettoWriter(timeline, out).write(progress);
}

void exportPerfetto(const Timeline& timeline, const std::filesystem::path& file,
                    const TimelineProgress& progress) {
    streamToFile(file, [&](std::ostream& out) { writePerfetto(timeline, out, progress); });
}

std::string breakdownCsv(std::span<const BreakdownLine> lines) {
    std::string csv = "kind,name,count,total_ns,mean_ns,min_ns,max_ns,share,bytes\n";
    for (const BreakdownLine& line : lines) {
        csv += fmt::format("{},{},{},{},{},{},{},{},{}\n", nameOf(line.kind), csvText(line.name),
                           line.count, line.total, csvNumber(line.mean()), line.least, line.most,
                           csvNumber(line.share), line.bytes);
    }
    return csv;
}

}  // namespace hone
