#pragma once

#include "core/store/recorder.h"

namespace hone {

/// What a file may leave unsaid. Whatever is given here takes the place of the file's word.
struct ImportOptions {
    std::string kernel;
    std::string deviceName;
    std::vector<std::int64_t> problemSize;
    /// Metrics, by the file's names.
    std::vector<std::string> higherIsBetter;
    /// Parameters.
    std::vector<std::string> changesProblem;
};

struct ImportedRun {
    /// Its uuid follows from the measurements, whatever the options. `started` is the file's first
    /// time stamp as it stands, or empty.
    Run run;
    /// One for each configuration. They have no key, so none is ever reused.
    std::vector<Record> records;
};

struct ResultFile {
    /// Such as "Kernel Tuner cache".
    std::string format;
    /// At least one: a run for each kernel, device and problem size.
    std::vector<ImportedRun> runs;
    /// What was assumed or passed over, as sentences for the user.
    std::vector<std::string> notes;
};

/// Reads a Kernel Tuner cache, T4 or KTT results, or Kernel Launcher wisdom, plain or gzipped,
/// whatever its name. Throws InputError.
ResultFile readResultFile(const std::filesystem::path& file, const ImportOptions& options = {});

}  // namespace hone
