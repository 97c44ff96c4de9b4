#include "backends/cupti/disassembly.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "backends/compile/elf_file.h"
#include "core/base/command.h"
#include "core/base/files.h"
#include "core/base/temporary_folder.h"
#include "core/base/toolkits.h"

namespace hone::cupti {
namespace {

/// From Volta on.
constexpr std::uint64_t instructionBytes = 16;
constexpr std::string_view codePrefix = ".text.";

Disassembly outlineOf(const ElfFile& cubin, const std::set<std::string>& wanted) {
    Disassembly outline;
    const auto functions = cubin.functions();
    for (const ElfFile::Section& section : cubin.sections()) {
        if (!section.name.starts_with(codePrefix)) continue;
        const auto position = static_cast<std::uint32_t>(outline.listing.functions.size());
        decltype(outline.starts) held;
        bool isWanted = false;
        for (const auto& [name, code] : functions) {
            if (code.empty() || code.begin() < section.content.begin() ||
                code.end() > section.content.end())
                continue;
            held[name] = {position, code.data() - section.content.data()};
            isWanted |= wanted.contains(name);
        }
        if (!isWanted) continue;
        outline.starts.merge(held);
        outline.listing.functions.emplace_back(section.name.substr(codePrefix.size()));
        for (std::uint64_t at = 0; at < section.content.size(); at += instructionBytes)
            outline.listing.instructions.push_back({.function = position, .address = at});
    }
    return outline;
}

void correlate(const Cupti& api, const std::string& cubin, Listing& listing) {
    for (Instruction& instruction : listing.instructions) {
        CUpti_GetSassToSourceCorrelationParams params{
            .size = CUpti_GetSassToSourceCorrelationParamsSize,
            .cubin = cubin.data(),
            .functionName = listing.functions[instruction.function].c_str(),
            .cubinSize = cubin.size(),
            .pcOffset = instruction.address};
        if (api.cuptiGetSassToSourceCorrelation(&params) != CUPTI_SUCCESS) continue;
        const std::unique_ptr<char, void (*)(void*)> file(params.fileName, std::free);
        const std::unique_ptr<char, void (*)(void*)> folder(params.dirName, std::free);
        if (!file) continue;
        instruction.lines = {{std::filesystem::path(folder ? folder.get() : "") / file.get(),
                              static_cast<int>(params.lineNumber)}};
    }
}

/// From `"FILE", line N`, which ` inlined at ...` may follow.
std::optional<SourcePlace> placeIn(std::string_view text) {
    constexpr std::string_view between = "\", line ";
    const std::size_t end = text.find(between);
    if (end == std::string_view::npos || end == 0) return {};
    SourcePlace place{std::string(text.substr(1, end - 1))};
    std::from_chars(text.data() + end + between.size(), text.data() + text.size(), place.line);
    return place;
}

}  // namespace

std::optional<std::size_t> Disassembly::find(const Site& site) const {
    const auto start = starts.find(site.first);
    if (start == starts.end()) return {};
    const std::pair wanted{start->second.first, start->second.second + site.second};
    const auto keyOf = [](const Instruction& instruction) {
        return std::pair{instruction.function, instruction.address};
    };
    const auto found = std::ranges::lower_bound(listing.instructions, wanted, {}, keyOf);
    if (found == listing.instructions.end() || keyOf(*found) != wanted) return {};
    return found - listing.instructions.begin();
}

std::filesystem::path findDisassembler() {
    return findToolkitProgram("nvdisasm", cudaFolders());
}

void readAssembly(std::string_view text, Disassembly& disassembly) {
    constexpr std::string_view filePrefix = "//## File ";
    std::string function;
    // They hold until the next such comment, and one comes for each frame, the innermost first.
    std::vector<SourcePlace> frames;
    bool framesAreOpen = false;
    for (const std::string_view written : split(text, '\n')) {
        const std::string_view line = trimmed(written);
        if (line.starts_with(codePrefix) && line.ends_with(':')) {
            function = line.substr(codePrefix.size(), line.size() - codePrefix.size() - 1);
            frames.clear();
        } else if (line.starts_with(filePrefix)) {
            if (!std::exchange(framesAreOpen, true)) frames.clear();
            if (auto place = placeIn(line.substr(filePrefix.size())))
                frames.push_back(std::move(*place));
        } else if (const std::size_t end = line.find("*/");
                   line.starts_with("/*") && end != std::string_view::npos) {
            framesAreOpen = false;
            std::uint64_t address = 0;
            std::from_chars(line.data() + 2, line.data() + end, address, 16);
            const std::optional<std::size_t> position = disassembly.find({function, address});
            if (!position) continue;
            Instruction& instruction = disassembly.listing.instructions[*position];
            const std::string_view rest = line.substr(end + 2);
            instruction.text = trimmed(rest.substr(0, rest.rfind(';')));
            instruction.lines = frames;
        }
    }
}

Disassembly disassemble(const Cupti& api, const std::string& cubin,
                        const std::set<std::string>& wanted,
                        const std::filesystem::path& disassembler) {
    Disassembly disassembly = outlineOf(ElfFile(cubin), wanted);
    if (!disassembler.empty()) {
        const TemporaryFolder folder;
        const std::filesystem::path file = folder.path() / "kernel.cubin";
        writeFile(file, cubin, Durability::Unsynced);
        const CommandOutput output = runProgram({{disassembler, "-c", "-gi", file}});
        if (output.failure.empty()) {
            readAssembly(output.out, disassembly);
            return disassembly;
        }
    }
    correlate(api, cubin, disassembly.listing);
    return disassembly;
}

}  // namespace hone::cupti
