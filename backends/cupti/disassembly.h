#pragma once

#include <set>

#include "backends/cupti/api.h"
#include "core/profile/listing.h"

namespace hone::cupti {

/// An instruction, as CUPTI names it: its function in the cubin, and its offset there.
using Site = std::pair<std::string, std::uint64_t>;

/// The instructions of a cubin, with the source lines that a build with -lineinfo keeps.
struct Disassembly {
    /// Without parts and costs. Its functions have their names in the cubin.
    Listing listing;
    /// Where each function begins, as a function of the listing and an address. The code of a
    /// subroutine lies within its caller's.
    std::map<std::string, std::pair<std::uint32_t, std::uint64_t>> starts;

    /// Its position among the listing's instructions.
    [[nodiscard]] std::optional<std::size_t> find(const Site& site) const;
};

/// NVIDIA's disassembler; empty where it is not installed.
std::filesystem::path findDisassembler();

/// Of those functions that are `wanted`, or hold a subroutine that is. Without a `disassembler`
/// there is no text, and an inlined line lacks its callers. It needs no GPU.
Disassembly disassemble(const Cupti& api, const std::string& cubin,
                        const std::set<std::string>& wanted,
                        const std::filesystem::path& disassembler);

/// Fills in the text and the lines of a listing's instructions, from `nvdisasm -c -gi`.
void readAssembly(std::string_view text, Disassembly& disassembly);

}  // namespace hone::cupti
