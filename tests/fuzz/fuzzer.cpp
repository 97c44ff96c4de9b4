#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/target.h"

namespace {

using hone::fuzz::Target;

const Target& chosenTarget() {
    const char* name = std::getenv("HONE_FUZZ_TARGET");
    const auto found = Target::all().find(name != nullptr ? name : "");
    if (found != Target::all().end()) return *found->second;
    fmt::print(stderr, "set HONE_FUZZ_TARGET to one of:\n");
    for (const auto& entry : Target::all()) fmt::print(stderr, "  {}\n", entry.first);
    std::_Exit(2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Target& target = chosenTarget();
    target.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
