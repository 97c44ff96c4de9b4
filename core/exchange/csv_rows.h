#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/exchange/number_text.h"

namespace hone {

/// The rows of a table with a header, as programs and spreadsheets write it: with commas,
/// semicolons or tabs, and any line ends. Faults are InputErrors with the line.
class CsvRows {
public:
    /// Gives more of the text, which must last until the next call; nothing at the end.
    using NextBlock = std::function<std::string_view()>;

    /// Reads up to the header: the first row that holds anything or, past a title, the first with
    /// all the `knownColumns`.
    CsvRows(std::string file, std::string_view text, NextBlock nextBlock = {},
            const std::vector<std::string>& knownColumns = {});

    /// Trimmed. Empty where the text has none.
    [[nodiscard]] const std::vector<std::string>& header() const { return m_header; }
    /// The column with this name or else with its letters in another case. Throws for several.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
    /// Goes to the next row that holds anything.
    bool next();
    /// Valid until the next row.
    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return {m_text.data() + m_cells[column].first, m_cells[column].second};
    }
    /// Without the blanks around it.
    [[nodiscard]] std::string_view field(std::size_t column) const { return trimmed(cell(column)); }
    template <class Number = double>
    [[nodiscard]] Number number(std::size_t column) const {
        if (const auto read = numberFromText<Number>(field(column))) return *read;
        refuseCell(column, std::is_integral_v<Number> ? "a whole number" : "a number");
    }

    [[nodiscard]] const Location& location() const { return m_location; }
    /// The text has ended without a line break.
    [[nodiscard]] bool lineIsOpen() const { return m_lineIsOpen; }
    /// Also says where the row may have been cut off.
    [[noreturn]] void refuse(const std::string& cause) const;
    [[noreturn]] void refuseCell(std::size_t column, std::string_view expected) const;

private:
    bool readHeader();
    bool readRow();
    bool appendLine();
    void splitRow();
    std::size_t unquote(std::size_t& at);

    Location m_location;
    NextBlock m_nextBlock;
    std::string_view m_rest;
    char m_lineEnd = '\n';
    char m_separator = ',';
    int m_lines = 0;
    bool m_lineIsOpen = false;
    std::vector<std::string> m_header;
    /// The row, and the start and size of each cell in it.
    std::string m_text;
    std::vector<std::pair<std::size_t, std::size_t>> m_cells;
};

}  // namespace hone
