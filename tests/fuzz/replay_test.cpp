#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "tests/fuzz/target.h"
#include "tests/support/environment.h"

using namespace hone;
namespace fs = std::filesystem;

TEST_CASE("each kept input is read or refused") {
    const fs::path inputs = test::sourceFolder() / "tests/fuzz/inputs";
    for (const fs::path& folder : fs::directory_iterator(inputs))
        CHECK(fuzz::Target::all().contains(folder.filename()));

    for (const auto& entry : fuzz::Target::all()) {
        INFO("target " << entry.first);
        // Without a seed that is read to its end, a fuzzer would meet only the first refusal.
        bool hasSeed = false;
        for (const fs::path& file : fs::directory_iterator(inputs / entry.first)) {
            INFO(file.filename());
            const std::string bytes = readFile(file);
            CHECK_NOTHROW(hasSeed |= entry.second->accepts(bytes));
        }
        CHECK(hasSeed);
    }
}
