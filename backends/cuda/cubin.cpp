#include "backends/cuda/cubin.h"

#include <charconv>
#include <utility>

#include "backends/compile/elf_file.h"

namespace hone::cuda {
namespace {

/// The number in "..., 12 bytes smem", given " bytes smem"; 0 where the phrase is absent.
double numberBefore(std::string_view text, std::string_view phrase) {
    const std::size_t end = text.find(phrase);
    if (end == std::string_view::npos) return 0;
    double number = 0;
    std::from_chars(text.data() + text.rfind(' ', end - 1) + 1, text.data() + end, number);
    return number;
}

Resources resourcesOf(std::string_view log, const std::string& entry) {
    const std::string heading = "Compiling entry function '";
    const std::size_t start = log.find(heading + entry + "'");
    if (start == std::string_view::npos) return {};
    const std::string_view lines = log.substr(start, log.find(heading, start + 1) - start);
    return {.registers = numberBefore(lines, " registers"),
            .spillBytes = numberBefore(lines, " bytes spill stores"),
            .sharedBytes = numberBefore(lines, " bytes smem")};
}

std::string withoutResourceLines(std::string_view log) {
    std::string kept;
    for (const std::string_view line : split(log, '\n')) {
        if (line.starts_with("ptxas info") ||
            line.find("bytes spill stores") != std::string_view::npos)
            continue;
        (kept += line) += '\n';
    }
    return std::string(trimmed(kept));
}

/// From the attributes in a kernel's .nv.info section.
std::vector<std::size_t> parameterBytesOf(std::string_view attributes) {
    struct Attribute {
        std::uint8_t format;
        std::uint8_t kind;
        std::uint16_t length;
    };
    struct Parameter {
        std::uint32_t index;
        std::uint16_t position;
        std::uint16_t offset;
        std::uint32_t sizeAndFlags;
    };
    constexpr std::uint8_t withPayload = 4;
    constexpr std::uint8_t parameterKind = 0x17;
    // Kernels whose parameters exceed 4 KiB have these instead.
    constexpr std::uint8_t wideParameterKind = 0x45;
    std::vector<std::size_t> sizes;
    for (std::size_t at = 0; at < attributes.size();) {
        const auto attribute = recordAt<Attribute>(attributes, at);
        at += sizeof attribute;
        if (attribute.format != withPayload) continue;
        if (attribute.kind == parameterKind || attribute.kind == wideParameterKind) {
            const auto parameter = recordAt<Parameter>(attributes, at);
            sizes.resize(std::max<std::size_t>(sizes.size(), parameter.position + 1));
            sizes[parameter.position] = attribute.kind == parameterKind
                                            ? parameter.sizeAndFlags >> 18
                                            : parameter.sizeAndFlags & 0xffff;
        }
        at += attribute.length;
    }
    return sizes;
}

}  // namespace

void readCubin(Compiled& compiled) {
    const std::string log = std::exchange(compiled.log, withoutResourceLines(compiled.log));
    // NVRTC fails without an error where ptxas finds too much shared memory.
    if (!compiled.accepted && compiled.log.find("error") == std::string::npos &&
        log.find(" bytes smem") != std::string::npos)
        compiled.log = "ptxas error: static shared memory is limited to 48 KiB\n" + log;
    if (!compiled.hasCode()) return;
    const ElfFile cubin(compiled.image);
    for (ElfFile::Variable& variable : cubin.variables()) {
        variable.symbol.blank &= variable.section == ".nv.constant3";
        compiled.symbols.push_back(std::move(variable.symbol));
    }
    for (const std::string& name : compiled.linkNames) {
        if (cubin.section(".text." + name).empty()) continue;
        compiled.kernels[name] = {resourcesOf(log, name),
                                  parameterBytesOf(cubin.section(".nv.info." + name))};
    }
}

}  // namespace hone::cuda
