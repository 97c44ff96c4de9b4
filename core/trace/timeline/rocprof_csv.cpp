#include <fmt/core.h>

#include <utility>

#include "core/base/text.h"
#include "core/exchange/csv_rows.h"
#include "core/trace/timeline/importers.h"

namespace hone {
namespace {

constexpr std::size_t noColumn = SIZE_MAX;

/// The rows of a trace, whose columns differ with what was traced.
class TraceRows : public CsvRows {
public:
    explicit TraceRows(TraceFile& file)
        : CsvRows(file.path(), file.block(), [&file] { return file.nextBlock(); },
                  {"Start_Timestamp"}) {}

    /// The first of these that the header has.
    [[nodiscard]] std::size_t column(std::initializer_list<std::string_view> names) const {
        for (const std::string_view name : names) {
            if (const std::optional<std::size_t> found = find(name)) return *found;
        }
        return noColumn;
    }

    [[nodiscard]] std::string_view text(std::size_t column) const {
        return column == noColumn ? "" : field(column);
    }
};

/// Says what each row is, and where it ran.
class RocprofColumns {
public:
    explicit RocprofColumns(const TraceRows& rows)
        : m_rows(rows),
          m_kind(rows.column({"Kernel_Name"}) != noColumn ? LaneKind::Kernel
                 : rows.column({"Direction"}) != noColumn ? LaneKind::Copy
                                                          : LaneKind::Span),
          m_name(rows.column({"Kernel_Name", "Direction", "Function", "Operation"})),
          m_agent(rows.column({"Agent_Id", "Source_Agent_Id"})),
          m_destination(rows.column({"Destination_Agent_Id"})),
          m_queue(rows.column({"Queue_Id"})),
          m_stream(rows.column({"Stream_Id"})),
          m_thread(rows.column({"Thread_Id"})) {}

    [[nodiscard]] bool hasNames() const { return m_name != noColumn; }
    [[nodiscard]] std::string_view name() const { return m_rows.text(m_name); }

    TimelineBuilder::LaneId lane(TimelineBuilder& builder) {
        if (m_kind == LaneKind::Span)
            return builder.lane(m_kind, "CPU", labelled("thread ", m_thread));
        const bool fromHost = m_kind == LaneKind::Copy && name().ends_with("HOST_TO_DEVICE");
        const std::string_view agent = m_rows.text(fromHost ? m_destination : m_agent);
        return builder.lane(
            m_kind, agent.empty() ? "GPU" : agent,
            m_queue != noColumn ? labelled("queue ", m_queue) : labelled("stream ", m_stream));
    }

private:
    std::string_view labelled(const char* label, std::size_t column) {
        return trimmed(m_label.assign(label).append(m_rows.text(column)));
    }

    const TraceRows& m_rows;
    LaneKind m_kind;
    std::size_t m_name, m_agent, m_destination, m_queue, m_stream, m_thread;
    std::string m_label;
};

}  // namespace

void readRocprofCsv(TraceFile& file, TimelineBuilder& builder) {
    TraceRows rows(file);
    RocprofColumns columns(rows);
    const std::size_t start = rows.column({"Start_Timestamp"});
    const std::size_t end = rows.column({"End_Timestamp"});
    if (start == noColumn || end == noColumn || !columns.hasNames()) {
        rows.refuse(
            "the header needs Start_Timestamp, End_Timestamp, and Kernel_Name, Direction or "
            "Function");
    }
    // A table of counters repeats a dispatch for each counter.
    const std::size_t dispatch =
        rows.column({"Counter_Name"}) != noColumn ? rows.column({"Dispatch_Id"}) : noColumn;
    std::int64_t lastDispatch = -1;
    const std::size_t kind = rows.column({"Kind"});
    while (rows.next()) {
        if (kind != noColumn && rows.text(kind).find('_') == std::string_view::npos)
            rows.refuseCell(kind, "one of rocprofv3's, such as KERNEL_DISPATCH");
        if (dispatch != noColumn &&
            std::exchange(lastDispatch, rows.number<std::int64_t>(dispatch)) ==
                rows.number<std::int64_t>(dispatch))
            continue;
        const TraceEvent event{rows.number<std::int64_t>(start), rows.number<std::int64_t>(end)};
        if (event.end < event.start && rows.lineIsOpen())
            rows.refuse("the last row ends before it starts");
        builder.add(columns.lane(builder), columns.name(), event);
    }
    if (rows.lineIsOpen()) {
        builder.note(fmt::format("{} ends without a line break, so it may have been cut off",
                                 file.path().filename().string()));
    }
}

}  // namespace hone
