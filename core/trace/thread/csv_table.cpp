#include "core/trace/thread/csv_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/text.h"
#include "core/trace/thread/trace_text.h"

namespace hone::att {
namespace {

template <class Number>
bool parseWhole(const std::string& cell, Number& number) {
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
    return error == std::errc() && end == cell.data() + cell.size();
}

}  // namespace

CsvTable::CsvTable(const std::filesystem::path& file)
    : m_text(readText(file)), m_location{file.string()} {
    // A spreadsheet may have saved it with another separator, which no column's name holds.
    const std::size_t first = m_text.find_first_of(",;\t");
    if (first != std::string::npos) m_separator = m_text[first];
    if (!next()) throw InputError({file.string()}, "this file is empty");
    m_header = m_cells;
}

void CsvTable::readRow() {
    m_location.line = m_line;
    m_cells.assign(1, {});
    bool quoted = false;
    while (m_at < m_text.size()) {
        const char letter = m_text[m_at++];
        const bool endsLine = letter == '\n' || (letter == '\r' && m_text[m_at] != '\n');
        if (endsLine) ++m_line;
        if (endsLine && !quoted) break;
        if (letter == '"' && quoted && m_text[m_at] == '"') {
            m_cells.back() += m_text[m_at++];
        } else if (letter == '"') {
            quoted = !quoted;
        } else if (letter == m_separator && !quoted) {
            m_cells.emplace_back();
        } else {
            m_cells.back() += letter;
        }
    }
    if (quoted) throw InputError(m_location, "the file is cut off: it ends inside a quoted text");
    for (std::string& cell : m_cells) cell = std::string(trimmed(cell));
}

bool CsvTable::next() {
    do {
        if (m_at == m_text.size()) return false;
        readRow();
    } while (std::ranges::all_of(m_cells, &std::string::empty));
    if (m_header.empty() || m_cells.size() == m_header.size()) return true;
    const bool cut = m_at == m_text.size() && m_cells.size() < m_header.size();
    throw InputError(m_location, fmt::format("{}this row has {} cells, but the header has {}",
                                             cut ? "the file is cut off: " : "", m_cells.size(),
                                             m_header.size()));
}

std::size_t CsvTable::column(std::string_view name) const {
    const auto found = std::ranges::find(m_header, lowerCase(name), lowerCase);
    if (found != m_header.end()) return found - m_header.begin();
    throw InputError(
        {m_location.file},
        fmt::format("it is cut off, or not the table of rocprofv3's that was expected: "
                    "its header has no column '{}'",
                    name));
}

void CsvTable::reject(std::size_t column, std::string_view expected) const {
    throw InputError(m_location, fmt::format("{} is '{:.40}', not {}", m_header[column],
                                             m_cells[column], expected));
}

std::uint64_t CsvTable::count(std::size_t column, std::uint64_t most) const {
    std::uint64_t value = 0;
    if (!parseWhole(m_cells[column], value) || value > most)
        reject(column, fmt::format("a whole number from 0 to {}", most));
    return value;
}

double CsvTable::number(std::size_t column) const {
    double value = 0;
    if (!parseWhole(m_cells[column], value)) reject(column, "a number");
    return value;
}

}  // namespace hone::att
