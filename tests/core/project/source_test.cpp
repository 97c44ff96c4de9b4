#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/core/project/fixture.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

struct Sources : TempFolder {
    Kernel load(const std::string& main, const std::string& keys = "",
                const LoadOptions& options = {}) {
        write("src/k.cu", main);
        return loadKernel(
            write("k.hone.toml", "[kernel.k]\nsource = 'src/k.cu'\ngrid = 1\n" + keys), options);
    }
    std::string flatten(const std::string& main) { return load(main).program.source->text; }
};

int occurrences(const std::string& text, std::string_view word) {
    int count = 0;
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
    return count;
}

}  // namespace

TEST_CASE_METHOD(Sources, "a header is put in place, and lines lead back to it") {
    write("src/a.h", "\xEF\xBB\xBFint a;\r\nint b;");
    CHECK(flatten("#include <cstdio>\r\n  # include \"a.h\" /* two\r\nlines */\r\nint c;") ==
          "#line 1 \"src/k.cu\"\n#include <cstdio>\n"
          "#line 1 \"src/a.h\"\nint a;\nint b;\n"
          "#line 4 \"src/k.cu\"\nint c;\n");
}

TEST_CASE_METHOD(Sources, "lines stay right where a branch with a header is not taken") {
    write("src/a.h", "int a;\n");
    CHECK_THAT(
        flatten("#if A\n#include \"a.h\"\n#else\nint b;\n#endif\nint c;\n"),
        Contains("#else\n#line 4 \"src/k.cu\"\n") && Contains("#endif\n#line 6 \"src/k.cu\"\n"));
}

TEST_CASE_METHOD(Sources, "comments and strings hide directives, and strings hide comments") {
    write("src/a.h", "PLACED\n");
    for (const char* hidden :
         {"// #include \"a.h\"", "/*\n#include \"a.h\"\n*/", "// goes on \\\n#include \"a.h\"",
          "R\"x(\n#include \"a.h\"\n)x\""}) {
        CHECK_THAT(flatten(hidden), !Contains("PLACED"));
    }
    for (const char* live : {"f(\"/*\", '\"');\n#include \"a.h\"", "/* c */ #include \\\n<a.h>",
                             "#error don't\n#include \"a.h\""}) {
        CHECK_THAT(flatten(live), Contains("PLACED"));
    }
    CHECK_THROWS_WITH(flatten("\n/* open"), Contains("k.cu:2: this comment is never closed"));
}

TEST_CASE_METHOD(Sources, "include folders are searched, and leave the options") {
    for (const std::string folder : {"one", "two", "three"}) {
        write(fmt::format("{0}/{0}.h", folder), "int " + folder + ";");
    }
    const Kernel kernel = load("#include <one.h>\n#include \"two.h\"\n#include <three.h>\n",
                               "include = ['one']\noptions = ['-Itwo', '-O3', '-I', 'three']");
    CHECK(kernel.program.options == std::vector<std::string>{"-O3"});
    CHECK(kernel.program.source->files.at(3).path == "three/three.h");
    CHECK_THAT(kernel.program.source->text, !Contains("#include"));
}

TEST_CASE_METHOD(Sources, "guarded headers that include each other appear once") {
    const std::string form =
        GENERATE("#pragma once\n{1}", "// c\n#ifndef H{0}\n#define H{0}\n{1}#endif",
                 "#if !defined(H{0})\n#define H{0} 1\n{1}#endif // H\n");
    constexpr int count = 40;
    for (int header = 0; header < count; ++header) {
        const std::string body = fmt::format("#include \"{}.h\"\n#include \"../src/{}.h\"\nBODY\n",
                                             (header + 1) % count, (header + 2) % count);
        write(fmt::format("src/{}.h", header), fmt::format(fmt::runtime(form), header, body));
    }
    const std::string text = flatten("#include \"0.h\"\n");
    CHECK(occurrences(text, "BODY") == count);
    CHECK_THAT(text, !Contains("#pragma once") && !Contains("#error"));
}

TEST_CASE_METHOD(Sources, "a header is repeated wherever the compiler may need it again") {
    write("src/once.h", "#pragma once\nBODY\n");
    write("src/guard.h", "#ifndef G\n#define G\nBODY\n#endif\n");
    write("src/plain.h", "#ifndef P\n#define P 1\n#endif\nBODY\n");
    const std::string branches = flatten("#if A\n#include \"once.h\"\n#endif\n#include \"once.h\"");
    CHECK(occurrences(branches, "BODY") == 2);
    CHECK(occurrences(branches, "#ifndef HONE_ONCE_") == 2);
    CHECK(occurrences(flatten("#include \"guard.h\"\n#undef G\n#include \"guard.h\""), "BODY") ==
          2);
    CHECK(occurrences(flatten("#include \"plain.h\"\n#include \"plain.h\""), "BODY") == 2);
}

TEST_CASE_METHOD(Sources, "a cycle without a guard ends in a compiler error") {
    write("src/a.h", "#include \"a.h\"\n");
    CHECK_THAT(flatten("#include \"a.h\""), Contains("#error"));
}

TEST_CASE_METHOD(Sources, "unsaved text stands in for a header") {
    const auto header = write("src/a.h", "saved");
    const Kernel kernel = load("#include \"a.h\"", "", {.unsaved = {{header, "edited"}}});
    CHECK_THAT(kernel.program.source->text, Contains("edited") && !Contains("saved"));
}
