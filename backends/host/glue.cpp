#include "backends/host/glue.h"

#include <fmt/format.h>

namespace hone::host {
namespace {

/// Arbitrary words that no other data is likely to hold.
std::array<std::uint32_t, 4> recordMark(std::size_t entry) {
    return {0x656e6f48, 0x9d3c51e7, 0x4ab2f80d, static_cast<std::uint32_t>(entry)};
}

}  // namespace

std::string trampolineName(std::size_t entry) {
    return fmt::format("hone_call_{}", entry);
}

std::string trampolineHead(std::size_t entry) {
    return fmt::format(
        "__attribute__((__visibility__(\"default\"))) "
        "int {}(void* const* hone_arguments, double* hone_returned)",
        trampolineName(entry));
}

std::vector<SignatureEntry> signatureFor(const Entry& entry,
                                         std::span<const FormalParameter> parameters) {
    std::vector<SignatureEntry> signature;
    for (const FormalParameter& parameter : parameters) {
        const std::size_t at = signature.size();
        const bool givenBuffer = at < entry.arguments.size() && entry.arguments[at].pointer;
        const bool pointer = parameter.passing == Passing::Address ||
                             (parameter.passing == Passing::Reference && givenBuffer);
        const char* other = pointer ? "void" : "struct";
        signature.push_back({.type = parameter.type.empty() ? other : parameter.type,
                             .pointer = pointer,
                             .bytes = pointer ? sizeof(void*) : parameter.bytes});
    }
    return signature;
}

std::string recordStart(std::size_t entry) {
    return fmt::format("{}u", fmt::join(recordMark(entry), "u, "));
}

std::vector<FormalParameter> readRecord(std::string_view image, std::size_t entry) {
    const std::array mark = recordMark(entry);
    std::size_t at = image.find({reinterpret_cast<const char*>(mark.data()), sizeof mark});
    if (at == std::string_view::npos) throw Error("these options yield no shared library");
    at += sizeof mark;
    const auto next = [&] {
        std::uint32_t word = 0;
        at += image.copy(reinterpret_cast<char*>(&word), sizeof word, at);
        return word;
    };
    std::vector<FormalParameter> parameters(next());
    for (FormalParameter& parameter : parameters) {
        if (const std::uint32_t code = next(); code > 0)
            parameter.type = recordedTypes.at(code - 1);
        parameter.passing = static_cast<Passing>(next());
        parameter.bytes = next();
    }
    return parameters;
}

}  // namespace hone::host
