#pragma once

#include "core/import/result_file.h"

namespace hone {

struct ImportOutcome {
    /// As the database has it.
    Run run;
    /// False where the database had it already.
    bool added = false;
    std::size_t results = 0;
    std::size_t failed = 0;
    /// Nothing where none can win.
    std::optional<Result> best;
};

struct ImportedFile {
    std::filesystem::path path;
    std::string format;
    std::vector<ImportOutcome> runs;
    std::vector<std::string> notes;
};

/// Adds the runs of other tuners' files to a database, which it makes if need be. A run that is
/// there already only takes on `options`. If any file is bad it throws InputError, and the database
/// is as it was.
std::vector<ImportedFile> importResults(std::span<const std::filesystem::path> files,
                                        const std::filesystem::path& database,
                                        const ImportOptions& options = {});

}  // namespace hone
