#pragma once

#include "core/compare/comparison.h"
#include "core/store/records.h"
#include "core/suite/records.h"
#include "tests/support/environment.h"

namespace hone::test {

struct MadeUpRow {
    Configuration configuration;
    double milliseconds = 1;
    Status status = Status::Ok;
    bool finalist = true;
    double samples = 20;
    bool reused = false;
    double registers = 32;
};

/// A finished search over `block` (32, 64, 128).
Run madeUpSearch();
/// Adds it to a database. The best finalist of each problem wins, or only the best of all.
void addSearch(const std::filesystem::path& file, Run run, const std::vector<MadeUpRow>& rows,
               bool oneWinner = false);

SuiteResult madeUpSuiteResult(const std::string& kernel, float milliseconds);
void addSuite(const std::filesystem::path& file, const std::vector<SuiteResult>& results,
              const std::string& deviceName = "H100");

struct TwoDatabases {
    TempFolder folder;
    std::filesystem::path base = folder.path() / "base.hone.db";
    std::filesystem::path latest = folder.path() / "new.hone.db";

    [[nodiscard]] Comparison compare(const CompareOptions& options = {}) const {
        return compareResults({base}, {latest}, options);
    }
};

}  // namespace hone::test
