#include "backends/hip/code_object.h"

#include <nlohmann/json.hpp>
#include <set>

#include "backends/compile/elf_file.h"
#include "backends/hip/disassembler.h"
#include "core/compile/tokens.h"

namespace hone::hip {
namespace {

nlohmann::json metadataOf(const ElfFile& file) {
    constexpr Elf64_Word metadataNote = 32;
    const auto padded = [](std::size_t bytes) { return (bytes + 3) / 4 * 4; };
    const std::string_view notes = file.section(".note");
    for (std::size_t at = 0; at < notes.size();) {
        const auto note = recordAt<Elf64_Nhdr>(notes, at);
        at += sizeof note + padded(note.n_namesz);
        if (note.n_type == metadataNote)
            return nlohmann::json::from_msgpack(notes.substr(at, note.n_descsz));
        at += padded(note.n_descsz);
    }
    return nlohmann::json::object();
}

Compiled::Kernel kernelOf(const nlohmann::json& facts) {
    constexpr double registerBytes = 4;
    // The count of VGPRs includes the AGPRs. What is spilled into those takes no memory.
    Compiled::Kernel kernel{
        {.registers = facts.value(".vgpr_count", unknown),
         .spillBytes = std::min(registerBytes * facts.value(".vgpr_spill_count", 0.0),
                                facts.value(".private_segment_fixed_size", 0.0)),
         .sharedBytes = facts.value(".group_segment_fixed_size", unknown),
         .maxBlockSize = facts.value(".max_flat_workgroup_size", unknown),
         .blockMultiple = facts.value(".wavefront_size", unknown)}};
    for (const nlohmann::json& argument : facts.value(".args", nlohmann::json::array())) {
        if (!argument.value(".value_kind", "").starts_with("hidden_"))
            kernel.parameterBytes.push_back(argument.at(".size"));
    }
    return kernel;
}

/// The names in declarations of __constant__ variables, which a code object keeps among the others.
std::set<std::string> constantNames(std::string_view source) {
    std::set<std::string> names;
    bool declaring = false;
    if (source.find("__constant__") == std::string_view::npos) return names;
    for (const Tokens& line : tokenizeLines(source)) {
        if (!directiveOf(line).empty()) continue;
        for (const std::string& token : line) {
            declaring = token == "__constant__" || (declaring && token != ";");
            if (declaring) names.insert(token);
        }
    }
    return names;
}

}  // namespace

void readCodeObject(Compiled& compiled, const TranslationUnit& unit) {
    if (!compiled.hasCode()) return;
    const ElfFile file(compiled.image);
    const nlohmann::json metadata = metadataOf(file);
    for (const nlohmann::json& facts : metadata.value("amdhsa.kernels", nlohmann::json::array()))
        compiled.kernels[facts.at(".name")] = kernelOf(facts);
    const std::set<std::string> constants = constantNames(*unit.first().source);
    for (ElfFile::Variable& variable : file.variables()) {
        variable.symbol.blank &= constants.contains(variable.symbol.name);
        compiled.symbols.push_back(std::move(variable.symbol));
    }
    if (unit.first().wantAssembly)
        compiled.assembly = disassemble(file, metadata.value("amdhsa.target", ""));
}

}  // namespace hone::hip
