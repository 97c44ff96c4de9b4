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
    : m_text(readText(file)), m_rows(file, m_text), m_cells(m_rows.header().size()) {
    if (m_cells.empty()) throw InputError({file.string()}, "this file is empty");
}

bool CsvTable::next() {
    if (!m_rows.next()) return false;
    for (std::size_t at = 0; at < m_cells.size(); ++at) m_cells[at] = trimmed(m_rows.cell(at));
    return true;
}

std::size_t CsvTable::column(std::string_view name) const {
    const std::vector<std::string>& header = m_rows.header();
    const auto found = std::ranges::find(header, lowerCase(name), lowerCase);
    if (found != header.end()) return found - header.begin();
    throw InputError(
        {location().file},
        fmt::format("it is cut off, or not the table of rocprofv3's that was expected: "
                    "its header has no column '{}'",
                    name));
}

void CsvTable::reject(std::size_t column, std::string_view expected) const {
    throw InputError(location(), fmt::format("{} is '{:.40}', not {}", m_rows.header()[column],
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
