#include "core/trace/thread/csv_table.h"

#include <fmt/core.h>

namespace hone::att {

CsvTable::CsvTable(const std::shared_ptr<TraceFile>& file,
                   const std::vector<std::string>& knownColumns)
    : CsvRows(
          file->path(), file->block(), [file] { return file->nextBlock(); }, knownColumns) {
    if (header().empty()) throw InputError({file->path()}, "this file is empty");
}

std::size_t CsvTable::column(std::string_view name) const {
    if (const std::optional<std::size_t> found = find(name)) return *found;
    throw InputError(
        {location().file},
        fmt::format("it is cut off, or not the table of rocprofv3's that was expected: "
                    "its header has no column '{}'",
                    name));
}

}  // namespace hone::att
