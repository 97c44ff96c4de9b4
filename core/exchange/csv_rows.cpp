#include "core/exchange/csv_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <climits>

namespace hone {
namespace {

constexpr std::size_t longestCsvRow = std::size_t{16} << 20;
/// Four times as many as a spreadsheet has.
constexpr std::size_t mostCsvColumns = 65'536;
constexpr int mostTitleRows = 20;

/// The commonest outside quotes. Where it isn't the separator, a comma is written unquoted, and so
/// loses a tie.
char separatorOf(std::string_view header) {
    std::string unquoted;
    for (bool quoted = false; const char letter : header) {
        quoted ^= letter == '"';
        if (!quoted) unquoted += letter;
    }
    const auto count = [&](char letter) { return std::ranges::count(unquoted, letter); };
    const char commonest = std::ranges::max(std::array{';', '\t', ','}, {}, count);
    return count(commonest) > 0 ? commonest : ',';
}

}  // namespace

CsvRows::CsvRows(std::string file, std::string_view text, NextBlock nextBlock,
                 const std::vector<std::string>& knownColumns)
    : m_location{std::move(file)}, m_nextBlock(std::move(nextBlock)), m_rest(text) {
    if (m_rest.starts_with("\xEF\xBB\xBF")) m_rest.remove_prefix(3);
    const std::size_t afterReturns = text.find_first_not_of('\r', text.find_first_of("\r\n"));
    if (afterReturns != std::string_view::npos && text[afterReturns] != '\n') m_lineEnd = '\r';
    const auto isThere = [&](const std::string& name) { return find(name).has_value(); };
    std::ptrdiff_t most = -1;
    std::pair<std::vector<std::string>, Location> likeliest({}, m_location);
    for (int titles = 0; titles <= mostTitleRows && readHeader(); ++titles) {
        const std::ptrdiff_t found = std::ranges::count_if(knownColumns, isThere);
        if (found == std::ssize(knownColumns)) return;
        if (found > most) likeliest = {m_header, m_location};
        most = std::max(most, found);
    }
    // The caller will miss a column, and say so of the row that was meant to have it.
    std::tie(m_header, m_location) = likeliest;
}

bool CsvRows::readHeader() {
    m_header.clear();
    if (!readRow()) return false;
    for (std::size_t at = 0; at < m_cells.size(); ++at) m_header.emplace_back(field(at));
    return true;
}

std::optional<std::size_t> CsvRows::find(std::string_view name) const {
    const bool exact = std::ranges::count(m_header, name) > 0;
    std::optional<std::size_t> found;
    for (std::size_t at = 0; at < m_header.size(); ++at) {
        if (exact ? m_header[at] != name : lowerCase(m_header[at]) != lowerCase(name)) continue;
        if (found) throw InputError(m_location, fmt::format("two columns are named '{}'", name));
        found = at;
    }
    return found;
}

bool CsvRows::next() {
    if (!readRow()) return false;
    if (m_cells.size() == m_header.size()) return true;
    const std::string cause = fmt::format("this row has {} cells, but the header has {}",
                                          m_cells.size(), m_header.size());
    if (m_cells.size() < m_header.size()) refuse(cause);
    throw InputError(m_location, cause);
}

void CsvRows::refuse(const std::string& cause) const {
    throw InputError(m_location, m_lineIsOpen ? "it is cut off: " + cause : cause);
}

void CsvRows::refuseCell(std::size_t column, std::string_view expected) const {
    refuse(fmt::format("{} is '{:.40}', not {}", m_header[column], field(column), expected));
}

bool CsvRows::readRow() {
    for (;;) {
        m_text.clear();
        m_location.line = m_lines + 1;
        if (!appendLine()) return false;
        if (m_header.empty()) m_separator = separatorOf(m_text);
        splitRow();
        for (std::size_t at = 0; at < m_cells.size(); ++at) {
            if (!field(at).empty()) return true;
        }
    }
}

bool CsvRows::appendLine() {
    const std::size_t start = m_text.size();
    if (m_lines < INT_MAX - 1) ++m_lines;
    for (;;) {
        const std::size_t end = m_rest.find(m_lineEnd);
        m_text += m_rest.substr(0, end);
        if (m_text.size() > longestCsvRow)
            refuse("this row is longer than " + formatBytes(longestCsvRow));
        if (end != std::string_view::npos) {
            m_rest.remove_prefix(end + 1);
            break;
        }
        m_rest = m_nextBlock ? m_nextBlock() : std::string_view();
        if (!m_rest.empty()) continue;
        if (m_text.size() == start) return false;
        m_lineIsOpen = true;
        break;
    }
    while (m_text.size() > start && m_text.ends_with('\r')) m_text.pop_back();
    return true;
}

void CsvRows::splitRow() {
    m_cells.clear();
    for (std::size_t at = 0; at <= m_text.size(); ++at) {
        if (m_cells.size() == mostCsvColumns)
            throw InputError(m_location, fmt::format("this row has over {} cells", mostCsvColumns));
        while (m_text[at] == ' ') ++at;
        const std::size_t start = at;
        const bool quoted = m_text[at] == '"';
        if (quoted) m_cells.emplace_back(start + 1, unquote(at));
        const std::string_view text = m_text;
        while (at < text.size() && text[at] != m_separator) ++at;
        if (!quoted) m_cells.emplace_back(start, at - start);
    }
}

/// Undoubles the quotes in place, and moves `at` from the opening quote past the closing one.
/// Returns the size of what is left between them.
std::size_t CsvRows::unquote(std::size_t& at) {
    const std::size_t start = at + 1;
    for (std::size_t end = start;; m_text[end++] = '"') {
        std::size_t quote = 0;
        for (std::size_t from = ++at; (quote = m_text.find('"', from)) == std::string::npos;) {
            from = m_text.size();
            m_text += '\n';
            if (!appendLine()) throw InputError(m_location, "it is cut off: a quote is not closed");
        }
        if (end != at) std::copy(&m_text[at], &m_text[quote], &m_text[end]);
        end += quote - at;
        at = quote + 1;
        if (m_text[at] != '"') return end - start;
    }
}

}  // namespace hone
