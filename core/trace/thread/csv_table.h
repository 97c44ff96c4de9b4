#pragma once

#include "core/exchange/csv_rows.h"
#include "core/trace/timeline/trace_file.h"

namespace hone::att {

/// A file with one of rocprofv3's tables, whose columns are all known.
class CsvTable : public CsvRows {
public:
    explicit CsvTable(const std::filesystem::path& file,
                      const std::vector<std::string>& knownColumns = {})
        : CsvTable(std::make_shared<TraceFile>(file), knownColumns) {}

    /// Throws InputError where it is missing.
    [[nodiscard]] std::size_t column(std::string_view name) const;
    [[nodiscard]] std::string text(std::size_t column) const { return std::string(field(column)); }

private:
    CsvTable(const std::shared_ptr<TraceFile>& file, const std::vector<std::string>& knownColumns);
};

}  // namespace hone::att
