#include "backends/compile/elf_file.h"

#include <algorithm>

#include "backends/compile/mangling.h"

namespace hone {
namespace {

std::string_view textAt(std::string_view table, std::size_t offset) {
    requireInFile(offset <= table.size());
    return table.substr(offset, table.find('\0', offset) - offset);
}

template <class Item>
const Item& itemAt(const std::vector<Item>& items, std::size_t position) {
    requireInFile(position < items.size());
    return items[position];
}

bool isMadeUp(std::string_view name) {
    return name.starts_with('$') || name.find('.') != std::string_view::npos ||
           name.starts_with("__hip_") || name.starts_with("__amdgcn_") ||
           name.starts_with("__hone_") || name.find("nv::target::") != std::string_view::npos;
}

}  // namespace

ElfFile::ElfFile(std::string_view bytes) {
    if (!recognises(bytes)) throw Error("the compiler's output is not an ELF file");
    const auto file = recordAt<Elf64_Ehdr>(bytes, 0);
    for (std::size_t index = 0; index < file.e_shnum; ++index) {
        const auto header = recordAt<Elf64_Shdr>(bytes, file.e_shoff + index * file.e_shentsize);
        const bool stored = header.sh_type != SHT_NOBITS && header.sh_offset <= bytes.size();
        m_sections.push_back(
            {{}, header, stored ? bytes.substr(header.sh_offset, header.sh_size) : ""});
    }
    for (Section& each : m_sections)
        each.name = textAt(itemAt(m_sections, file.e_shstrndx).content, each.header.sh_name);
}

std::string_view ElfFile::section(std::string_view name) const {
    const auto found = std::ranges::find(m_sections, name, &Section::name);
    return found == m_sections.end() ? "" : found->content;
}

std::vector<ElfFile::Named> ElfFile::symbolsIn(const Section& table) const {
    std::vector<Named> symbols;
    const std::string_view names = itemAt(m_sections, table.header.sh_link).content;
    for (std::size_t offset = 0; offset < table.content.size(); offset += sizeof(Elf64_Sym)) {
        const auto record = recordAt<Elf64_Sym>(table.content, offset);
        symbols.push_back({std::string(textAt(names, record.st_name)), record});
    }
    return symbols;
}

std::vector<ElfFile::Named> ElfFile::defined(unsigned type) const {
    const auto table = std::ranges::find(m_sections, ".symtab", &Section::name);
    if (table == m_sections.end()) return {};
    std::vector<Named> symbols = symbolsIn(*table);
    std::erase_if(symbols, [&](const Named& symbol) {
        return ELF64_ST_TYPE(symbol.record.st_info) != type ||
               symbol.record.st_shndx == SHN_UNDEF || symbol.record.st_shndx >= m_sections.size();
    });
    return symbols;
}

std::string_view ElfFile::contentOf(const Elf64_Sym& symbol) const {
    const Section& home = m_sections[symbol.st_shndx];
    const std::size_t offset = symbol.st_value - home.header.sh_addr;
    return offset < home.content.size() ? home.content.substr(offset, symbol.st_size) : "";
}

std::vector<ElfFile::Variable> ElfFile::variables() const {
    std::vector<Variable> variables;
    for (const auto& [linkName, record] : defined(STT_OBJECT)) {
        const std::string name = demangled(linkName);
        if (isMadeUp(name) || isMadeUp(linkName)) continue;
        const bool zeros = contentOf(record).find_first_not_of('\0') == std::string_view::npos;
        variables.push_back({{name.substr(name.rfind(':') + 1), linkName, record.st_size, zeros},
                             m_sections[record.st_shndx].name});
    }
    return variables;
}

std::vector<std::pair<std::string, std::string_view>> ElfFile::functions() const {
    std::vector<std::pair<std::string, std::string_view>> functions;
    for (const auto& [name, record] : defined(STT_FUNC))
        functions.emplace_back(name, contentOf(record));
    return functions;
}

std::string ElfFile::functionIn(std::string_view variable) const {
    const std::vector<Named> objects = defined(STT_OBJECT);
    const auto holder = std::ranges::find(objects, variable, &Named::name);
    if (holder == objects.end()) return "";
    for (const Section& table : m_sections) {
        if (table.header.sh_type != SHT_RELA) continue;
        for (std::size_t offset = 0; offset < table.content.size(); offset += sizeof(Elf64_Rela)) {
            const auto relocation = recordAt<Elf64_Rela>(table.content, offset);
            if (relocation.r_offset != holder->record.st_value) continue;
            if (const std::size_t index = ELF64_R_SYM(relocation.r_info); index != STN_UNDEF)
                return itemAt(symbolsIn(itemAt(m_sections, table.header.sh_link)), index).name;
            for (const auto& [name, record] : defined(STT_FUNC)) {
                if (record.st_value == static_cast<Elf64_Addr>(relocation.r_addend)) return name;
            }
        }
    }
    return "";
}

}  // namespace hone
