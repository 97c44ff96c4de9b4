#include "core/exchange/csv_rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"

namespace hone {
namespace {

constexpr std::size_t longestCsvRow = std::size_t{16} << 20;

}  // namespace

CsvRows::CsvRows(std::string file, std::string_view text, NextBlock nextBlock,
                 std::string_view headerMark)
    : m_location{std::move(file)}, m_nextBlock(std::move(nextBlock)), m_rest(text) {
    if (m_rest.starts_with("\xEF\xBB\xBF")) m_rest.remove_prefix(3);
    const std::size_t afterReturns = text.find_first_not_of('\r', text.find_first_of("\r\n"));
    if (afterReturns != std::string_view::npos && text[afterReturns] != '\n') m_lineEnd = '\r';
    if (!readRow(headerMark)) return;
    for (std::size_t at = 0; at < m_cells.size(); ++at) m_header.emplace_back(trimmed(cell(at)));
}

bool CsvRows::next() {
    if (!readRow({})) return false;
    if (m_cells.size() == m_header.size()) return true;
    const std::string cause = fmt::format("this row has {} cells, but the header has {}",
                                          m_cells.size(), m_header.size());
    if (m_cells.size() < m_header.size()) refuse(cause);
    throw InputError(m_location, cause);
}

void CsvRows::refuse(const std::string& cause) const {
    throw InputError(m_location, m_lineIsOpen ? "it is cut off: " + cause : cause);
}

bool CsvRows::readRow(std::string_view mark) {
    for (;;) {
        m_text.clear();
        m_location.line = m_lines + 1;
        if (!appendLine()) return false;
        if (m_header.empty()) {
            if (m_text.find(mark) == std::string::npos) continue;
            // Names hold none of these, so the first one separates them.
            const std::size_t first = m_text.find_first_of(",;\t");
            m_separator = first != std::string::npos ? m_text[first] : ',';
        }
        splitRow();
        for (std::size_t at = 0; at < m_cells.size(); ++at) {
            if (!trimmed(cell(at)).empty()) return true;
        }
    }
}

bool CsvRows::appendLine() {
    const std::size_t start = m_text.size();
    ++m_lines;
    for (;;) {
        const std::size_t end = m_rest.find(m_lineEnd);
        m_text += m_rest.substr(0, end);
        if (m_text.size() > longestCsvRow) refuse("this row is longer than 16 MiB");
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
