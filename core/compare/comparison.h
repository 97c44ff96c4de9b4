#pragma once

#include <array>
#include <cmath>
#include <filesystem>
#include <optional>

#include "core/measure/metric.h"
#include "core/measure/status.h"

namespace hone {

/// One side of a comparison.
struct ComparedSource {
    std::filesystem::path database;
    /// Otherwise the latest finished run of each kernel, device and problem.
    std::optional<std::int64_t> run;
    /// `run` is the number of a suite run.
    bool suite = false;
    /// Only the runs that began before this one count.
    std::optional<std::int64_t> before;
};

struct CompareOptions {
    /// The least change that counts, as a fraction of the base. The noise may ask for more.
    double threshold = 0;
    /// So many of the latest runs on each side are repeats of the same code.
    std::size_t repeats = 1;
    /// Also judge each configuration that both searches tried, as is always done for two lists.
    bool configurations = false;
    bool allowMissing = false;
};

/// From the gravest to the most harmless.
enum class Verdict : std::uint8_t {
    Failed,
    Regressed,
    Missing,
    Improved,
    Fixed,
    StillFailing,
    Added,
    /// Both sides hold the very same measurement.
    Reused,
    Unchanged
};
inline constexpr std::array<std::string_view, 9> verdictNames{
    "failed",        "regressed", "missing", "improved", "fixed",
    "still_failing", "added",     "reused",  "unchanged"};

inline std::string_view nameOf(Verdict verdict) {
    return verdictNames.at(static_cast<std::size_t>(verdict));
}

/// What one side found.
struct ComparedValue {
    std::int64_t run = 0;
    /// As in "block_size_x=256, tile=2".
    std::string configuration;
    /// The objective and half its 95% interval. The value is NaN after a failure.
    Estimate objective{NAN, NAN};
    /// Such as "wrong: y[3] is 0".
    std::string failure;
};

/// One kernel, on one device, for one problem.
struct Change {
    std::string kernel;
    /// Of a suite's kernel.
    std::string variant;
    /// Such as "NVIDIA H100 (cuda)".
    std::string device;
    /// Its size, the replaced constants and the parameters that change it.
    std::string problem;
    /// Set where it is about this configuration, and not about the winners.
    std::string configuration;
    bool ofSuite = false;
    Metric objective;
    std::optional<ComparedValue> before;
    std::optional<ComparedValue> after;
    /// Of the objective, as fractions of the base: by how much it rose, and by how much chance may
    /// move it. NaN unless both sides have a value.
    double rise = NAN;
    double noise = NAN;
    Verdict verdict = Verdict::Unchanged;
    /// It makes the comparison fail.
    bool alarming = false;
    /// Sentences.
    std::vector<std::string> remarks;

    /// "gemm/tuned, size=1024": with the device, it tells this change from the others.
    [[nodiscard]] std::string title() const;
};

struct Comparison {
    /// Such as "main.hone.db, run 3".
    std::string baseName;
    std::string newName;
    CompareOptions options;
    /// By verdict, and the largest first within each.
    std::vector<Change> changes;
    /// Sentences about the whole, such as that the drivers differ.
    std::vector<std::string> notes;

    [[nodiscard]] bool passed() const;
};

/// One database on both sides, with no run chosen, compares its latest runs with those before them.
/// Throws InputError where a database or a run cannot be read, or there is nothing to compare.
Comparison compareResults(const ComparedSource& base, const ComparedSource& latest,
                          const CompareOptions& options = {});

}  // namespace hone
