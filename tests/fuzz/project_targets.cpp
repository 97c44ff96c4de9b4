#include <algorithm>
#include <array>

#include "core/authoring/project_text.h"
#include "core/authoring/proposal.h"
#include "core/compile/outline.h"
#include "core/data/npy.h"
#include "core/project/source.h"
#include "core/remote/hosts.h"
#include "core/space/space.h"
#include "core/suite/winners.h"
#include "tests/fuzz/target.h"

namespace hone::fuzz {
namespace {

namespace fs = std::filesystem;

/// Beside it are the files that the seeds name. An input that could name any others is refused,
/// since its outcome would depend on the machine.
fs::path amongSamples(const char* name, std::string_view bytes) {
    for (const char* outside : {"..", "\"/", "'/", "</", "I/", "I /", "L/", "\"\\", "'\\", "<\\"}) {
        if (bytes.find(outside) != std::string_view::npos) throw InputError("it leaves its folder");
    }
    [[maybe_unused]] static const std::array samples{
        scratchFile("k.cu", "#include \"a.h\"\n__global__ void k(float* y) {}\n"),
        scratchFile("k.c", "void k(float* y) {}\n"),
        scratchFile("a.h", "#pragma once\n#include <b.h>\n"),
        scratchFile("inc/b.h", "#ifndef B\n#define B\n#include \"c.h\"\n#endif\n"),
        scratchFile("inc/c.h", "#include \"b.h\"\nint c;"),
        scratchFile("x.bin", std::string(16, '\1')),
        scratchFile("x.npy", formatNpy({ScalarType::Int16, {4}, std::string(8, '\1')}))};
    return scratchFile(name, bytes);
}

void loadEachKernel(const fs::path& file) {
    for (const std::string& name : kernelNames(file)) {
        const Kernel kernel = loadKernel(file, {.kernel = name});
        const Space space(kernel.parameters, kernel.constraints, kernel.constants);
        Random random;
        require(space.contains(space.sample(random)), "a space contains its samples");
    }
}

const Target project("project", [](std::string_view bytes) {
    loadEachKernel(amongSamples("k.hone.toml", bytes));
});

const Target t1("t1",
                [](std::string_view bytes) { loadEachKernel(amongSamples("k.json", bytes)); });

void outlineSource(const fs::path& file) {
    const LoadOptions options;
    std::vector<std::string> notes;
    const auto source =
        loadSource({file, options}, {file.filename(), {}, *languageOf(file), {"inc"}}, notes);
    const Outline outline(source->text);
    static_cast<void>(
        outline.codeIdentity(std::array<Define, 2>{{{"A", "1"}, {"T", "(A + 2)"}}}, ""));
}

const Target source("source", [](std::string_view bytes) {
    outlineSource(amongSamples("main.f", bytes));
    outlineSource(amongSamples("main.cu", bytes));
});

const Target guess("guess", [](std::string_view bytes) {
    const bool isOpenCl = bytes.find("__kernel") != std::string_view::npos;
    proposeProject(
        {.source = amongSamples(isOpenCl ? "main.cl" : "main.cu", bytes), .guard = true});
});

/// Each edit is made to the text as given, and must leave TOML or be refused.
const Target patch("patch", [](std::string_view bytes) {
    const ProjectText original{std::string(bytes), ""};
    if (!original.standsAlone()) return;
    const auto edit = [&](const auto& change) {
        ProjectText text = original;
        try {
            change(text);
        } catch (const InputError&) {
            return;
        }
        try {
            parseToml(text.text(), "");
        } catch (const InputError&) {
            require(false, "an edit leaves valid TOML");
        }
    };
    edit([](ProjectText& text) {
        text.write(text.kernel() / "search" / "budget", Notation::Literal, "5");
    });
    edit([](ProjectText& text) { text.clear(text.kernel() / "default"); });
    for (const Collection part : {Collection::Constants, Collection::Parameters,
                                  Collection::Constraints, Collection::Arguments}) {
        edit([&](ProjectText& text) { text.add(part); });
        const std::vector<KeyPath> entries = original.entries(part);
        if (entries.empty()) continue;
        const KeyPath& last = entries.back();
        edit([&](ProjectText& text) { text.remove(last); });
        if (entries.size() > 1) edit([&](ProjectText& text) { text.moveUp(last); });
        if (!last.back().isIndex)
            edit([&](ProjectText& text) { text.write(last, Notation::Name, "renamed"); });
    }
});

const Target winners("winners", [](std::string_view bytes) {
    shippedWinners(scratchFile("winners.json", bytes));
});

const Target hosts("hosts", [](std::string_view bytes) {
    const fs::path file = scratchFile("hone/hosts.toml", bytes);
    setenv("XDG_CONFIG_HOME", file.parent_path().parent_path().c_str(), 1);
    knownHosts();
});

}  // namespace
}  // namespace hone::fuzz
