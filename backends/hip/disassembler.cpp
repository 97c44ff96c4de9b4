#include "backends/hip/disassembler.h"

#include <fmt/core.h>

#include <set>

#include "backends/compile/mangling.h"
#include "backends/hip/hiprtc_compiler.h"
#include "backends/library.h"

namespace hone::hip {
namespace {

/// One function, while it is being disassembled. Addresses count from its start.
struct Listing {
    std::string_view code;
    std::vector<std::pair<std::uint64_t, std::string>> lines;
    std::set<std::uint64_t> branchTargets;

    static std::uint64_t read(std::uint64_t from, char* to, std::uint64_t bytes, void* self) {
        const std::string_view all = static_cast<Listing*>(self)->code;
        return from < all.size() ? all.copy(to, bytes, from) : 0;
    }
    static void addInstruction(const char* text, void* self) {
        static_cast<Listing*>(self)->lines.back().second = trimmed(text);
    }
    static void addBranchTarget(std::uint64_t address, void* self) {
        static_cast<Listing*>(self)->branchTargets.insert(address);
        static_cast<Listing*>(self)->lines.back().second += fmt::format("  ; .L{:x}", address);
    }

    [[nodiscard]] std::string text() const {
        std::string all;
        for (const auto& [address, line] : lines) {
            if (branchTargets.contains(address)) all += fmt::format(".L{:x}:\n", address);
            all += fmt::format("\t{}\n", line);
        }
        return all;
    }
};

// As in amd_comgr.h. A result of 0 is success.
struct DisassemblyInfo {
    std::uint64_t handle;
};
using CreateDisassembly = int (*)(const char* isa, decltype(&Listing::read),
                                  decltype(&Listing::addInstruction),
                                  decltype(&Listing::addBranchTarget), DisassemblyInfo*);
using DestroyDisassembly = int (*)(DisassemblyInfo);
using DisassembleOne = int (*)(DisassemblyInfo, std::uint64_t address, void* self,
                               std::uint64_t* bytes);

/// The compiler library that HIPRTC itself uses.
std::optional<Library> openComgr() {
    for (const char* file : {"libamd_comgr.so.3", "libamd_comgr.so.2"}) {
        if (auto library = Library::open(hiprtcFolder() / file)) return library;
    }
    return {};
}

}  // namespace

std::string disassemble(const ElfFile& codeObject, const std::string& isa) {
    const std::optional<Library> comgr = openComgr();
    if (!comgr) return "; there is no libamd_comgr beside HIPRTC to disassemble with\n";
    const auto create =
        reinterpret_cast<CreateDisassembly>(comgr->symbol("amd_comgr_create_disassembly_info"));
    const auto destroy =
        reinterpret_cast<DestroyDisassembly>(comgr->symbol("amd_comgr_destroy_disassembly_info"));
    const auto next =
        reinterpret_cast<DisassembleOne>(comgr->symbol("amd_comgr_disassemble_instruction"));
    DisassemblyInfo info{};
    // Features such as ":xnack-" don't change the encoding, and version 2.8 garbles them.
    const std::string processor = isa.substr(0, isa.find(':'));
    if (create(processor.c_str(), Listing::read, Listing::addInstruction, Listing::addBranchTarget,
               &info) != 0) {
        return fmt::format("; libamd_comgr cannot disassemble {}\n", isa);
    }
    std::string text = fmt::format("; {}\n", isa);
    for (const auto& [name, code] : codeObject.functions()) {
        Listing listing{code};
        for (std::uint64_t address = 0, bytes = 0; address < code.size(); address += bytes) {
            listing.lines.emplace_back(address, "; not an instruction");
            if (next(info, address, &listing, &bytes) != 0) bytes = sizeof(std::uint32_t);
        }
        text += fmt::format("\n; {}\n{}:\n{}", demangled(name), name, listing.text());
    }
    destroy(info);
    return text;
}

}  // namespace hone::hip
