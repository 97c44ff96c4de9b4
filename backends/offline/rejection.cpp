#include "backends/offline/rejection.h"

#include <glob.h>

#include <algorithm>
#include <set>

#include "core/compile/build.h"

namespace hone {
namespace {

/// What stands between `before` and `after`; empty where they aren't there.
std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
    const std::size_t start = text.find(before);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + before.size());
    const std::size_t end = text.find(after);
    return end == std::string_view::npos ? "" : text.substr(0, end);
}

/// False for a misspelt name, which no compiler would find.
bool isHostHeader(std::string_view name) {
    if (name.empty()) return false;
    for (const char* folder : {"/usr/include/", "/usr/local/include/", "/usr/include/*-linux-gnu/",
                               "/usr/include/c++/*/", "/usr/lib/gcc/*/*/include/"}) {
        glob_t found{};
        const bool exists = glob((folder + std::string(name)).c_str(), 0, nullptr, &found) == 0;
        globfree(&found);
        if (exists) return true;
    }
    return false;
}

/// The offline compilers include some of the C library unasked.
bool comesUnasked(std::string_view name) {
    static const std::set<std::string_view> names{
        "int8_t", "int16_t", "int32_t", "int64_t", "INFINITY", "NAN",  "HUGE_VAL", "M_PI",
        "M_E",    "M_SQRT2", "INT_MAX", "INT_MIN", "UINT_MAX", "uint", "ushort",   "ulong"};
    return names.contains(name);
}

}  // namespace

bool needsOfflineCompiler(std::string_view log) {
    const std::string error = firstError(log);
    const auto says = [&](std::string_view phrase) {
        return error.find(phrase) != std::string::npos;
    };
    const bool inLibrary = error.starts_with('/') && !says("/comgr-");
    const bool inHostHeader = inLibrary && (error.starts_with("/usr/include/") ||
                                            error.starts_with("/usr/lib/gcc/") || says("/c++/"));
    const bool missesHeader = says("open source file \"") || says("' file not found");
    // NVRTC first mistakes a function with an unknown parameter type for a variable.
    const std::string_view undefined = between(log, "error: identifier \"", "\" is undefined");
    const bool isHostCode = says("JIT mode") && (!says("host variable") || undefined.empty());
    return isHostCode || inHostHeader ||
           (inLibrary && (missesHeader || says("NVRTC") || says("is undefined"))) ||
           isHostHeader(between(error, "open source file \"", "\"")) ||
           isHostHeader(between(error, "error: '", "' file not found")) ||
           says("hipConfigureCall") || says("__hipPushCallConfiguration") ||
           std::ranges::any_of(std::array{undefined, between(error, "undeclared identifier '", "'"),
                                          between(error, "unknown type name '", "'")},
                               comesUnasked);
}

}  // namespace hone
