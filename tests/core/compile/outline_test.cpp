#include "core/compile/outline.h"

#include <catch2/catch.hpp>

#include "core/compile/condition.h"

using namespace hone;

namespace {

/// Whether a = 0 and a = 1 are held to give the same code.
bool sameCode(const std::string& source, const std::string& b = "32") {
    const Outline outline(source);
    const auto identity = [&](const char* a) {
        return outline.codeIdentity(std::vector<Define>{{"a", a}, {"b", b}}, "");
    };
    return identity("0") == identity("1");
}

}  // namespace

TEST_CASE("a define that cannot reach the code makes no difference") {
    CHECK(sameCode("int x = b; // a\n/* a */ const char* s = \"a\";"));
    CHECK(sameCode("#ifndef a\n#define a 1\n#endif\nint x;"));
    const std::string padding = "#if a == 1\n#if b % 32 != 0\nint pad;\n#endif\n#endif\n";
    CHECK(sameCode(padding));
    CHECK_FALSE(sameCode(padding, "48"));
    CHECK(
        sameCode("#define W (b * 2)\n#if W > 100\nint x = a;\n#elif defined(b)\nint y;\n#else\nint "
                 "z = a;\n#endif"));
}

TEST_CASE("where nothing proves it, a define does make a difference") {
    for (const char* source : {
             "int x = a;",
             "#if a\n;\n#endif",
             "#pragma unroll a",
             "#include_next <unseen.h>",
             "_Pragma(\"unroll a\")",
             "#define M a\nint x = M;",
             "#if __CUDA_ARCH__ > 700\nint x = a;\n#endif",
             "#if __CUDA_ARCH__ > 700 * a\nint x;\n#endif",
             "#ifdef UNKNOWN\n#else\nint x = a;\n#endif",
             "#ifdef UNKNOWN\n#undef b\n#define b 1\n#endif\n#if b == 1\nint x = a;\n#endif",
             "#define F(x) x\n#if F(b)\nint x = a;\n#endif",
             "#if b - 33u > 0\nint x = a;\n#endif",
             "#if 010 == 8\nint x = a;\n#endif",
             "#define PASTE(x, y) x##y\n",
             "#include <library.h>\n",
             "int x = \\\na;",
             "int x = 1'000 + a; char c = '\"';",
         }) {
        CAPTURE(source);
        CHECK_FALSE(sameCode(source));
    }
    CHECK_FALSE(sameCode("int x = b;", "a + 1"));
}

TEST_CASE("conditions follow C's precedence and division") {
    const auto truth = [](const char* text) {
        return evaluateCondition(tokenizeLines(text).front(), {});
    };
    CHECK(truth("1 + 2 * 3 == 7 && !(8 >> 1 + 1 != 2)") == true);
    CHECK(truth("-7 / 2 == -4 || 6 & 3 == 2") == false);
    CHECK_FALSE(truth("1 / 0").has_value());
    CHECK_FALSE(truth("1 ? 2 : 3").has_value());
}

TEST_CASE("only includes that depend on nothing may move to the top of a batch") {
    CHECK(Outline("#include <a/b.h>\n#define X\n").movableIncludes() == "#include<a/b.h>\n");
    CHECK_FALSE(Outline("#define X\n#include <a.h>\n").movableIncludes());
    CHECK_FALSE(Outline("#if a\n#include <a.h>\n#endif\n").movableIncludes());
}

TEST_CASE("Fortran's // hides nothing, and its names ignore case") {
    const std::string text = "SUBROUTINE Blur() bind(C, name='c_blur')\nprint *, 'x' // a\nend\n";
    CHECK(sameCode("#line 1 \"k.c\"\n" + text));
    CHECK_FALSE(sameCode("#line 1 \"k.f90\"\n" + text));
    const Outline outline("#line 1 \"k.f90\"\n" + text);
    CHECK_NOTHROW(outline.requireName("BLUR", "kernel", {}));
    CHECK_NOTHROW(outline.requireName("c_blur", "kernel", {}));
    CHECK_THROWS_AS(outline.requireName("sharpen", "kernel", {}), InputError);
}

TEST_CASE("macros that multiply without end leave a condition open") {
    KnownMacros macros{{"m", Tokens()}};
    for (std::string name = "m"; name.size() < 30; name += 'm')
        macros[name + 'm'] = Tokens(9, name);
    CHECK(evaluateCondition(Tokens{"1", "mm"}, macros) == true);
    CHECK_FALSE(evaluateCondition(Tokens{"1", std::string(30, 'm')}, macros).has_value());
}
