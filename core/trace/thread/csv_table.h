#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/exchange/csv_rows.h"

namespace hone::att {

/// One of rocprofv3's tables, row by row. Whatever is wrong with it is an InputError with the line.
class CsvTable {
public:
    /// Reads the header.
    explicit CsvTable(const std::filesystem::path& file);

    /// The position of a column, whatever the case of its name.
    [[nodiscard]] std::size_t column(std::string_view name) const;
    /// Goes to the next row that holds anything.
    bool next();

    [[nodiscard]] const std::string& text(std::size_t column) const { return m_cells[column]; }
    [[nodiscard]] std::uint64_t count(std::size_t column, std::uint64_t most = UINT64_MAX) const;
    [[nodiscard]] double number(std::size_t column) const;
    [[nodiscard]] const Location& location() const { return m_rows.location(); }

private:
    [[noreturn]] void reject(std::size_t column, std::string_view expected) const;

    std::string m_text;
    CsvRows m_rows;
    std::vector<std::string> m_cells;
};

}  // namespace hone::att
