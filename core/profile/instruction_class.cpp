#include "core/profile/instruction_class.h"

#include <algorithm>
#include <span>
#include <vector>

#include "core/base/text.h"

namespace hone {
namespace {

struct MnemonicPrefix {
    std::string_view prefix;
    InstructionClass kind;
};

/// From rows of prefixes with spaces between them. The first that fits a mnemonic counts.
std::vector<MnemonicPrefix> prefixTable(std::initializer_list<MnemonicPrefix> rows) {
    std::vector<MnemonicPrefix> table;
    for (const auto& [prefixes, kind] : rows) {
        for (const std::string_view prefix : split(prefixes, ' ')) table.push_back({prefix, kind});
    }
    return table;
}

std::span<const MnemonicPrefix> amdPrefixes() {
    using enum InstructionClass;
    static const std::vector<MnemonicPrefix> table = prefixTable({
        {"v_mfma v_smfmac v_wmma v_swmmac", Matrix},
        {"v_exp_ v_log_ v_rcp_ v_rsq_ v_sqrt_ v_sin_ v_cos_ v_tanh_ v_s_", Special},
        {"v_nop s_nop s_sleep buffer_nop", Pause},
        {"v_", Vector},
        {"ds_ lds_", SharedMemory},
        {"scratch_", LocalMemory},
        {"global_ flat_ buffer_ tbuffer_ tensor_ s_store s_atomic s_buffer_store s_buffer_atomic",
         GlobalMemory},
        {"image_", Texture},
        {"s_load s_buffer s_prefetch s_dcache", ConstantMemory},
        // These wait for the arithmetic units, or only steer the scheduler.
        {"s_waitcnt_depctr s_wait_alu s_wait_dep s_wait_event s_delay_alu s_clause s_setprio "
         "s_set_vgpr s_code_end s_inst_prefetch s_set_inst_prefetch s_icache s_trap",
         Other},
        {"s_wait", Wait},
        {"s_barrier", Barrier},
        {"s_sendmsg s_ttrace", Messaging},
        {"s_endpgm", Exit},
        {"s_branch s_cbranch s_setpc s_set_pc s_swappc s_swap_pc s_call", Branch},
        {"s_", Scalar},
    });
    return table;
}

std::span<const MnemonicPrefix> sassPrefixes() {
    using enum InstructionClass;
    static const std::vector<MnemonicPrefix> table = prefixTable({
        {"HMMA IMMA DMMA BMMA QMMA OMMA HGMMA IGMMA QGMMA BGMMA UTC LDTM STTM WARPGROUP", Matrix},
        {"MUFU", Special},
        {"DEPBAR LDGDEPBAR MEMBAR FENCE ERRBAR CGAERRBAR", Wait},
        {"BAR SYNCS UCGABAR ARRIVES WARPSYNC", Barrier},
        {"LDS STS ATOMS STAS REDAS SHFL", SharedMemory},
        {"LDL STL", LocalMemory},
        {"LDC ULDC", ConstantMemory},
        {"REDUX", Vector},
        {"LD ST ATOM RED CCTL UTMA UBLK", GlobalMemory},
        {"TEX TLD TXD TXQ TMML SULD SUST SUATOM SURED", Texture},
        {"BRA BRX JMP JMX CALL RET BSSY BSYNC BREAK", Branch},
        {"NOP NANOSLEEP YIELD", Pause},
        {"EXIT KILL", Exit},
        {"BPT PMTRIG", Other},
        {"U S2UR R2UR VOTEU", Scalar},
    });
    return table;
}

}  // namespace

std::string_view mnemonicOf(std::string_view assembly) {
    const auto firstWord = [&] { return assembly.substr(0, assembly.find_first_of(" \t;")); };
    assembly = trimmed(assembly);
    if (assembly.starts_with('@')) assembly = trimmed(assembly.substr(firstWord().size()));
    return firstWord();
}

InstructionClass classOf(std::string_view assembly) {
    const std::string_view mnemonic = mnemonicOf(assembly);
    const bool isSass = !mnemonic.empty() && mnemonic.front() >= 'A' && mnemonic.front() <= 'Z';
    for (const auto& [prefix, kind] : isSass ? sassPrefixes() : amdPrefixes()) {
        if (mnemonic.starts_with(prefix)) return kind;
    }
    // SASS has no common prefix for its arithmetic.
    return isSass ? InstructionClass::Vector : InstructionClass::Other;
}

}  // namespace hone
