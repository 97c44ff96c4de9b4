#include "backends/compile/mangling.h"

#include <cxxabi.h>

#include <map>

namespace hone {
namespace {

/// GCC 12's demangler misreads _Float16, but knows `half`.
std::string withOldHalf(std::string mangled) {
    constexpr std::string_view code = "DF16_";
    for (std::size_t at = 0; (at = mangled.find(code, at)) != std::string::npos;)
        mangled.replace(at, code.size(), "Dh");
    return mangled;
}

/// Vendors' types, as projects spell them.
std::string commonName(std::string type) {
    static const std::map<std::string, std::string> names{{"__half", "float16"},
                                                          {"half", "float16"},
                                                          {"__nv_bfloat16", "bfloat16"},
                                                          {"__hip_bfloat16", "bfloat16"},
                                                          {"hip_bfloat16", "bfloat16"}};
    if (const auto found = names.find(type); found != names.end()) return found->second;
    // HIP's uint4 is HIP_vector_type<unsigned int, 4u>.
    constexpr std::string_view vector = "HIP_vector_type<";
    constexpr std::string_view noSign = "unsigned ";
    const std::size_t comma = type.find(", ");
    if (!type.starts_with(vector) || comma == std::string::npos) return type;
    std::string scalar = type.substr(vector.size(), comma - vector.size());
    if (scalar.starts_with(noSign)) scalar.replace(0, noSign.size(), "u");
    std::erase(scalar, ' ');
    return scalar + type.at(comma + 2);
}

SignatureEntry entryOf(std::string type) {
    for (const std::string_view word : {" const", " volatile", " restrict"}) {
        for (std::size_t at = 0; (at = type.find(word)) != std::string::npos;) {
            type.erase(at, word.size());
        }
    }
    const std::size_t star =
        std::min(type.find(" (*"), type.ends_with('*') ? type.size() - 1 : type.size());
    return {commonName(std::string(trimmed(type.substr(0, star)))), star < type.size()};
}

}  // namespace

std::string demangled(const std::string& name) {
    if (!name.starts_with("_Z")) return name;
    const std::unique_ptr<char, void (*)(void*)> text(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
    return text ? text.get() : name;
}

std::optional<std::vector<SignatureEntry>> signatureOf(const std::string& mangled) {
    std::string text = demangled(withOldHalf(mangled));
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

}  // namespace hone
