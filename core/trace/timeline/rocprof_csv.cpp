#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "core/base/text.h"
#include "core/trace/timeline/importers.h"

namespace hone {
namespace {

constexpr std::size_t longestCsvLine = std::size_t{16} << 20;
constexpr std::size_t noColumn = SIZE_MAX;

/// The rows of a table with a header. rocprofv3 breaks no line inside a cell.
class TraceRows {
public:
    explicit TraceRows(TraceFile& file) : m_file(file), m_rest(file.block()) {
        while (readLine() && m_text.find("Start_Timestamp") == std::string::npos) {
        }
        if (m_text.find('\r') != std::string::npos)
            refuseLine("its lines end in CR alone; save it with LF or CRLF");
        // The names hold none of these, so the first one separates them.
        const std::size_t first = m_text.find_first_of(",;\t");
        m_separator = first != std::string::npos ? m_text[first] : ',';
        splitLine();
        for (const std::string_view cell : m_cells) m_header.emplace_back(trimmed(cell));
    }

    /// The first of these that the header has.
    [[nodiscard]] std::size_t column(std::initializer_list<std::string_view> names) const {
        for (const std::string_view name : names) {
            const auto found = std::ranges::find(m_header, name);
            if (found != m_header.end()) return found - m_header.begin();
        }
        return noColumn;
    }

    bool next() {
        while (readLine()) {
            if (m_text.find_first_not_of(",;\t\" ") == std::string::npos) continue;
            splitLine();
            if (m_cells.size() == m_header.size()) return true;
            refuseLine(fmt::format("this row has {} cells, but the header has {}", m_cells.size(),
                                   m_header.size()));
        }
        return false;
    }

    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return column == noColumn ? "" : m_cells[column];
    }

    [[nodiscard]] std::int64_t integer(std::size_t column) const {
        const std::string_view text = trimmed(cell(column));
        std::int64_t number = 0;
        const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (fault != std::errc{} || end != text.data() + text.size()) {
            refuseLine(fmt::format("{} is '{}', which is not a whole number", m_header[column],
                                   shortName(text, 40)));
        }
        return number;
    }

    [[nodiscard]] bool lineIsOpen() const { return m_lineIsOpen; }

    [[noreturn]] void refuseLine(const std::string& cause) const {
        throw InputError({m_file.path(), m_line}, m_lineIsOpen ? "it is cut off: " + cause : cause);
    }

private:
    bool readLine() {
        m_text.clear();
        ++m_line;
        std::size_t end = 0;
        while ((end = m_rest.find('\n')) == std::string_view::npos) {
            m_text += m_rest;
            if (m_text.size() > longestCsvLine) refuseLine("this line is longer than 16 MiB");
            m_rest = m_file.nextBlock();
            if (m_rest.empty()) {
                m_lineIsOpen = m_lineIsOpen || !m_text.empty();
                return !m_text.empty();
            }
        }
        m_text += m_rest.substr(0, end);
        m_rest.remove_prefix(end + 1);
        while (m_text.ends_with('\r')) m_text.pop_back();
        return true;
    }

    void splitLine() {
        m_cells.clear();
        const std::string_view text = m_text;
        for (std::size_t at = 0; at <= text.size(); ++at) {
            while (at < text.size() && text[at] == ' ') ++at;
            const std::size_t start = at;
            const bool quoted = text.substr(at).starts_with('"');
            if (quoted) m_cells.push_back(unquote(at));
            while (at < text.size() && text[at] != m_separator) ++at;
            if (!quoted) m_cells.push_back(text.substr(start, at - start));
        }
    }

    /// Undoubles the quotes in place, and moves `at` from the opening quote past the closing one.
    std::string_view unquote(std::size_t& at) {
        char* const start = &m_text[at + 1];
        char* end = start;
        for (;; *end++ = '"') {
            const std::size_t quote = m_text.find('"', ++at);
            if (quote == std::string::npos) refuseLine("a quote is not closed");
            end = end == &m_text[at] ? &m_text[quote] : std::copy(&m_text[at], &m_text[quote], end);
            at = quote + 1;
            if (m_text[at] != '"') return {start, end};
        }
    }

    TraceFile& m_file;
    std::string_view m_rest;
    std::string m_text;
    int m_line = 0;
    /// The file ends in it, without a line break.
    bool m_lineIsOpen = false;
    char m_separator = ',';
    std::vector<std::string> m_header;
    std::vector<std::string_view> m_cells;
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
    [[nodiscard]] std::string_view name() const { return m_rows.cell(m_name); }

    TimelineBuilder::LaneId lane(TimelineBuilder& builder) {
        if (m_kind == LaneKind::Span)
            return builder.lane(m_kind, "CPU", labelled("thread ", m_thread));
        const bool fromHost = m_kind == LaneKind::Copy && name().ends_with("HOST_TO_DEVICE");
        const std::string_view agent = m_rows.cell(fromHost ? m_destination : m_agent);
        return builder.lane(
            m_kind, agent.empty() ? "GPU" : agent,
            m_queue != noColumn ? labelled("queue ", m_queue) : labelled("stream ", m_stream));
    }

private:
    std::string_view labelled(const char* label, std::size_t column) {
        return trimmed(m_label.assign(label).append(m_rows.cell(column)));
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
        rows.refuseLine(
            "the header needs Start_Timestamp, End_Timestamp, and Kernel_Name, Direction or "
            "Function");
    }
    // A table of counters repeats a dispatch for each counter.
    const std::size_t dispatch =
        rows.column({"Counter_Name"}) != noColumn ? rows.column({"Dispatch_Id"}) : noColumn;
    std::int64_t lastDispatch = -1;
    const std::size_t kind = rows.column({"Kind"});
    while (rows.next()) {
        if (kind != noColumn && rows.cell(kind).find('_') == std::string_view::npos) {
            rows.refuseLine(
                fmt::format("Kind is '{}', and not one of rocprofv3's, such as KERNEL_DISPATCH",
                            shortName(rows.cell(kind), 40)));
        }
        if (dispatch != noColumn &&
            std::exchange(lastDispatch, rows.integer(dispatch)) == rows.integer(dispatch))
            continue;
        const TraceEvent event{rows.integer(start), rows.integer(end)};
        if (event.end < event.start && rows.lineIsOpen())
            rows.refuseLine("the last row ends before it starts");
        builder.add(columns.lane(builder), columns.name(), event);
    }
    if (rows.lineIsOpen()) {
        builder.note(fmt::format("{} ends without a line break, so it may have been cut off",
                                 file.path().filename().string()));
    }
}

}  // namespace hone
