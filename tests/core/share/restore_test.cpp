#include "core/share/restore.h"

#include <fmt/core.h>

#include <random>

#include "core/data/npy.h"
#include "core/project/load.h"
#include "core/share/attachments.h"
#include "core/share/pack.h"
#include "tests/core/share/fixture.h"

namespace hone::test {
namespace {

std::string kernelTable(const std::string& name, const std::string& keys,
                        const std::string& fill = "0") {
    return fmt::format(R"([kernel.{}]
{}
problem_size = [1]
arguments = [{{ name = "y", type = "int32", size = 1, expect = "0" }},
             {{ name = "x", type = "int32", {} }}]
)",
                       name, keys,
                       fill == "0" ? "size = 1, fill = 0" : "fill = { file = '" + fill + "' }");
}

struct Workplace : TempFolder {
    /// Stores a run of it as a search would, with no results.
    void record(const Kernel& kernel) const {
        Run run = madeUpRun();
        run.kernel = kernel.name;
        run.replacedConstants = kernel.replacedConstants;
        Recorder(database).begin(run, sourcesOf(kernel), {});
        attachToRun(database, run.id, kernel);
    }

    Kernel withData(const std::string& name, const std::string& bytes) {
        write("work/k.cl", "");
        write("work/" + name, bytes);
        return loadKernel(write("work/p.hone.toml", kernelTable("k", "source = 'k.cl'", name)));
    }

    [[nodiscard]] Restored restore() const { return restoreProject(database, {}, output); }

    fs::path database = path() / "results.db";
    fs::path output = path() / "out" / "put é";
};

}  // namespace

TEST_CASE_METHOD(Workplace,
                 "a restored project compiles the same text, however it named its files") {
    const std::string work = (path() / "work").string();
    write("work/lib/deep/linked.h", "#include \"../above.h\"\n");
    write("work/lib/above.h", "int above;\n");
    write("work/far away/absolute.h", "int absolute;\n");
    write("work/inc/found.h", "#include \"../a/b/own.h\"\n");
    write("work/a/b/own.h", "int own;\n");
    write("work/a/b/unused/x", "");
    write("work/x.bin", "12345678");
    create_directory_symlink(work + "/lib/deep", path() / "work/a/b/link");
    write("work/a/k.cl",
          "\xEF\xBB\xBF#include <found.h>\r\n#include \"b/link/linked.h\"\r\n#include \"" + work +
              "/far away/absolute.h\"\r\n");
    const std::string source = GENERATE(as<std::string>(), "../k.cl", "unused/../../k.cl", "/");
    const fs::path project =
        write("work/a/b/p.hone.toml",
              "[constants]\nn = 1\n" +
                  kernelTable(
                      "k",
                      fmt::format("source = '{}'\ninclude = ['unused']\noptions = ['-I{}/inc -DX']",
                                  source == "/" ? work + "/a/k.cl" : source, work),
                      work + "/x.bin"));
    const Kernel kernel = loadKernel(project, {.constants = {{"n", {std::string("it's")}}}});
    REQUIRE_THAT(kernel.program.source->text, Contains("int above") && Contains("int own"));
    record(kernel);
    fs::remove_all(work);

    const Restored restored = restore();
    CHECK(restored.project == output / "a/b/p.hone.toml");
    const Kernel again = loadKernel(restored.project);
    CHECK(again.program.source->text == kernel.program.source->text);
    CHECK(*again.dataFiles.begin()->second == "12345678");
    CHECK_FALSE(exists(path() / "work"));
    CHECK_THAT(repeatCommand(restored), Contains(R"(--kernel k --constant 'n="it'\''s"')"));
    const Store store(database);
    CHECK(store.files(restored.run.value()).front().content == kernel.projectText);
    CHECK(store.files(restored.run.value()).size() == sourcesOf(kernel).size());
}

TEST_CASE_METHOD(Workplace, "restoring writes nothing outside its folder") {
    const auto store = [&](const std::string& name) {
        const Author author(database, {{"p.hone.toml", ""}, {name, "text"}});
    };
    store("a/../../../up.h");
    CHECK(restore().project == output / "project/project/p.hone.toml");
    CHECK(readFile(output / "up.h") == "text");
    fs::remove_all(output);
    for (const std::string& name : {(path() / "absolute.h").string(), std::string(".git/config"),
                                    std::string("p.hone.toml/x"), std::string(".")}) {
        store(name);
        CHECK_THROWS_WITH(restore(), Contains("cannot be restored"));
    }
    store("k.cl");
    alter(database, "INSERT INTO attachments SELECT max(id), 'home', '..', 0, '', NULL FROM runs");
    CHECK_THROWS_WITH(restore(), Contains("cannot be restored"));
    CHECK(fs::is_empty(output.parent_path()));

    store("sub/k.cl");
    create_directories(output);
    create_directory_symlink(path(), output / "sub");
    CHECK_THROWS_WITH(restore(), Contains("symbolic link is in the way"));
    CHECK_FALSE(exists(path() / "k.cl"));
    CHECK_FALSE(exists(path() / "absolute.h"));
}

TEST_CASE_METHOD(Workplace, "restoring overwrites nothing, and may be repeated") {
    record(withData("x.bin", "1234"));
    CHECK(restore().files.size() == 3);
    CHECK(restore().notes.empty());
    fs::remove(output / "k.cl");
    writeFile(output / "x.bin", "mine");
    CHECK_THROWS_WITH(restore(), Contains("x.bin: this file is in the way"));
    CHECK(readFile(output / "x.bin") == "mine");
    CHECK_FALSE(exists(output / "k.cl"));
    CHECK_THROWS_WITH(restoreProject(database, 7, output), Contains("no run 7"));
    alter(database, "UPDATE contents SET content = 'abcd' WHERE length(content) = 4");
    CHECK_THROWS_WITH(restore(), Contains("damaged"));
}

TEST_CASE_METHOD(Workplace, "data is stored once, and compressed only where that pays") {
    const bool isNoise = GENERATE(false, true);
    std::string bytes(1 << 18, 'a');
    if (isNoise) std::ranges::generate(bytes, std::mt19937(1));
    // The argument is int32, so the kernel holds other bytes than the file.
    const std::string file = formatNpy({ScalarType::Int16, {bytes.size() / 2}, bytes});
    const Kernel kernel = withData("x.npy", file);
    record(kernel);
    record(kernel);
    CHECK(ask(database, "SELECT count(*) FROM contents") == "3\n");
    CHECK((std::stoul(ask(database, "SELECT max(length(content)) FROM contents")) == file.size()) ==
          isNoise);
    CHECK(restore().missing.empty());
    CHECK(readFile(output / "x.npy") == file);
}

TEST_CASE_METHOD(Workplace, "data that is too large, or has changed, is named as missing") {
    const Kernel kernel = withData("x.bin", "1234");
    const std::string bytes(GENERATE(std::size_t{4}, mostDataOfRun + 4), 'a');
    write("work/x.bin", bytes);
    record(kernel);
    const Restored restored = restore();
    CHECK(restored.missing == std::vector{output / "x.bin"});
    CHECK_THAT(restored.notes.at(0),
               Contains(bytes.size() == 4 ? "changed" : hashBytes(bytes).hex()));
}

TEST_CASE_METHOD(Workplace, "a pack holds all kernels' files and the results") {
    write("work/k.cl", "#include \"../common/c.h\"\n");
    write("common/c.h", "int c;\n");
    write("work/x.bin", "1234");
    write("work/make.sh", "#!/bin/sh\n");
    write("work/maybe.h", "");
    write("work/tools/helper.py", "");
    write("work/unrelated.txt", "");
    const fs::path project =
        write("work/p.hone.toml",
              kernelTable("plain", "source = 'k.cl'", "x.bin") +
                  kernelTable("made", "language = 'opencl'\ngenerator = ['./make.sh']"));
    Author(defaultDatabase(project)).measure({1, 2});
    const Packed packed = packProject(project, database, {.extras = {path() / "work/tools"}});
    CHECK(packed.files == std::vector<std::string>{"p.hone.toml", "k.cl", "../common/c.h",
                                                   "make.sh", "maybe.h", "tools/helper.py",
                                                   "x.bin"});
    CHECK_THROWS_WITH(packProject(project, database), Contains("exists"));
    CHECK(ask(database, "PRAGMA journal_mode") == "delete\n");

    const Restored restored = restore();
    CHECK(restored.notes.empty());
    CHECK(restored.files.size() == packed.files.size());
    CHECK(readFile(output / "common/c.h") == "int c;\n");
    CHECK((status(output / "work/make.sh").permissions() & fs::perms::owner_exec) !=
          fs::perms::none);
    CHECK(ask(output / "work/p.hone.db", "SELECT count(*) FROM results") == "2\n");
    CHECK(ask(output / "work/p.hone.db", "SELECT count(*) FROM packed_files") == "0\n");
}

}  // namespace hone::test
