#include "core/base/files.h"

#include <unistd.h>

#include <catch2/catch.hpp>

#include "core/base/output_file.h"
#include "tests/support/environment.h"

using namespace hone;
namespace fs = std::filesystem;

TEST_CASE("a file is replaced whole or not at all, and keeps its link and permissions") {
    test::TempFolder folder;
    const fs::path file = folder.write("file", "old");
    const fs::path link = folder.path() / "link";
    const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
    create_symlink(file, link);
    permissions(file, own);

    const auto breakOff = [](std::ostream& out) {
        out << "half" << std::flush;
        throw Error("stopped");
    };
    CHECK_THROWS_WITH(streamToFile(link, breakOff), "stopped");
    CHECK(readFile(file) == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);

    writeFile(link, "new");
    CHECK(readFile(file) == "new");
    CHECK(status(file).permissions() == own);
    CHECK_THROWS_WITH(writeFile("/dev/full", "new"), Catch::Contains("No space left"));
}

TEST_CASE("a read-only file is not replaced") {
    test::TempFolder folder;
    const fs::path file = folder.write("file", "old");
    permissions(folder.path(), fs::perms::all);
    permissions(file, fs::perms::owner_read | fs::perms::others_read);

    // Nothing is read-only to root, and another user may not get through the folders above.
    const fs::path start = fs::current_path();
    current_path(folder.path());
    constexpr uid_t nobody = 65534;
    const uid_t user = geteuid();
    REQUIRE(seteuid(user == 0 ? nobody : user) == 0);
    CHECK_NOTHROW(writeFile("other", "new"));
    CHECK_THROWS_WITH(writeFile("file", "new"), Catch::Contains("Permission denied"));
    REQUIRE(seteuid(user) == 0);
    current_path(start);
    CHECK(readFile(file) == "old");
}
