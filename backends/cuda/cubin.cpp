#include "backends/cuda/cubin.h"

#include <cxxabi.h>
#include <elf.h>

#include <charconv>
#include <cstring>

namespace hone::cuda {
namespace {

template <class Record>
Record recordAt(std::string_view bytes, std::size_t offset) {
    Record record{};
    bytes.copy(reinterpret_cast<char*>(&record), sizeof record, offset);
    return record;
}

std::string demangled(const std::string& name) {
    if (!name.starts_with("_Z")) return name;
    const std::unique_ptr<char, void (*)(void*)> text(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
    return text ? text.get() : name;
}

/// The number in "..., 12 bytes smem", given " bytes smem"; 0 where the phrase is absent.
double numberBefore(std::string_view text, std::string_view phrase) {
    const std::size_t end = text.find(phrase);
    if (end == std::string_view::npos) return 0;
    double number = 0;
    std::from_chars(text.data() + text.rfind(' ', end - 1) + 1, text.data() + end, number);
    return number;
}

SignatureEntry entryOf(std::string type) {
    for (const std::string_view word : {" const", " volatile", " restrict"}) {
        for (std::size_t at = 0; (at = type.find(word)) != std::string::npos;) {
            type.erase(at, word.size());
        }
    }
    const std::size_t star =
        std::min(type.find(" (*"), type.ends_with('*') ? type.size() - 1 : type.size());
    const std::string base(trimmed(type.substr(0, star)));
    return {base == "__half"          ? "float16"
            : base == "__nv_bfloat16" ? "bfloat16"
                                      : base,
            star < type.size()};
}

}  // namespace

std::vector<Symbol> symbolsOf(std::string_view cubin, std::string_view scope) {
    const auto header = recordAt<Elf64_Ehdr>(cubin, 0);
    const auto section = [&](std::size_t index) {
        return recordAt<Elf64_Shdr>(cubin, header.e_shoff + index * header.e_shentsize);
    };
    const auto text = [&](std::size_t table, std::size_t offset) {
        return std::string(&cubin.at(section(table).sh_offset + offset));
    };
    std::vector<Symbol> symbols;
    for (std::size_t index = 0; index < header.e_shnum; ++index) {
        const Elf64_Shdr table = section(index);
        if (table.sh_type != SHT_SYMTAB) continue;
        for (std::size_t offset = 0; offset < table.sh_size; offset += sizeof(Elf64_Sym)) {
            const auto symbol = recordAt<Elf64_Sym>(cubin, table.sh_offset + offset);
            if (ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT || symbol.st_shndx == SHN_UNDEF ||
                symbol.st_shndx >= header.e_shnum) {
                continue;
            }
            const std::string linkName = text(table.sh_link, symbol.st_name);
            const std::string name = demangled(linkName);
            if (name.find(scope) == std::string::npos || name.starts_with('$')) continue;
            const Elf64_Shdr home = section(symbol.st_shndx);
            const bool blank = text(header.e_shstrndx, home.sh_name) == ".nv.constant3" &&
                               cubin.substr(home.sh_offset + symbol.st_value, symbol.st_size)
                                       .find_first_not_of('\0') == std::string_view::npos;
            symbols.push_back({name.substr(name.rfind(':') + 1), linkName, symbol.st_size, blank});
        }
    }
    return symbols;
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

std::optional<std::vector<SignatureEntry>> signatureOf(const std::string& mangled) {
    std::string text = demangled(mangled);
    if (text.ends_with(")>()") && text.find("<void (") != std::string::npos)
        text.resize(text.size() - 3);
    if (!text.ends_with(')')) return {};
    std::vector<SignatureEntry> entries;
    std::size_t end = text.size() - 1;
    int depth = 0;
    for (std::size_t at = end; at-- > 0 && depth >= 0;) {
        depth += text[at] == ')' || text[at] == '>'   ? 1
                 : text[at] == '(' || text[at] == '<' ? -1
                                                      : 0;
        if ((depth < 0 || (depth == 0 && text[at] == ',')) && end > at + 1) {
            entries.insert(entries.begin(), entryOf(text.substr(at + 1, end - at - 1)));
            end = at;
        }
    }
    return entries;
}

}  // namespace hone::cuda
