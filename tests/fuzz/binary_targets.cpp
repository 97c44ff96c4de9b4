#include "backends/compile/elf_file.h"
#include "backends/compile/mangling.h"
#include "core/supervise/messages.h"
#include "tests/fuzz/target.h"

namespace hone::fuzz {
namespace {

const Target message("message", [](std::string_view bytes) {
    const std::string encoded = encode(decode(bytes));
    require(encode(decode(encoded)) == encoded, "a message survives being sent");
});

const Target elf("elf", [](std::string_view bytes) {
    const ElfFile file(bytes);
    static_cast<void>(file.functions());
    for (const ElfFile::Variable& variable : file.variables())
        static_cast<void>(file.functionIn(variable.symbol.linkName));
});

const Target mangled("mangled", [](std::string_view bytes) { signatureOf(std::string(bytes)); });

}  // namespace
}  // namespace hone::fuzz
