#pragma once

#include <elf.h>

#include "core/base/error.h"
#include "core/compile/build.h"

namespace hone {

/// Throws Error unless a part of a compiler's output lies where the rest says.
inline void requireInFile(bool holds) {
    if (!holds) throw Error("the compiler's output is damaged");
}

template <class Record>
Record recordAt(std::string_view bytes, std::size_t offset) {
    Record record{};
    requireInFile(offset <= bytes.size() && sizeof record <= bytes.size() - offset);
    bytes.copy(reinterpret_cast<char*>(&record), sizeof record, offset);
    return record;
}

/// A cubin or an AMD code object. It refers to the bytes that it was given.
class ElfFile {
public:
    struct Section {
        std::string_view name;
        Elf64_Shdr header;
        /// Empty where the file stores no bytes for it.
        std::string_view content;
    };
    struct Variable {
        /// `blank` tells only that it is all zeros.
        Symbol symbol;
        std::string_view section;
    };

    /// Throws Error where `bytes` is no ELF file. All here throw Error where it is damaged.
    explicit ElfFile(std::string_view bytes);
    static bool recognises(std::string_view bytes) { return bytes.starts_with(ELFMAG); }

    [[nodiscard]] const std::vector<Section>& sections() const { return m_sections; }
    /// Empty where there is no such section.
    [[nodiscard]] std::string_view section(std::string_view name) const;
    /// Without those that the compiler made up.
    [[nodiscard]] std::vector<Variable> variables() const;
    /// Each function's name and machine code.
    [[nodiscard]] std::vector<std::pair<std::string, std::string_view>> functions() const;
    /// The function whose address initialises this variable of a linked file; empty if none does.
    [[nodiscard]] std::string functionIn(std::string_view variable) const;

private:
    struct Named {
        std::string name;
        Elf64_Sym record;
    };
    [[nodiscard]] std::vector<Named> symbolsIn(const Section& table) const;
    [[nodiscard]] std::vector<Named> defined(unsigned type) const;
    [[nodiscard]] std::string_view contentOf(const Elf64_Sym& symbol) const;

    std::vector<Section> m_sections;
};

}  // namespace hone
