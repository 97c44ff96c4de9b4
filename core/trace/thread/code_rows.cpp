#include "core/trace/thread/code_rows.h"

#include <fmt/core.h>

#include <charconv>

#include "core/base/text.h"
#include "core/profile/wave_blobs.h"

namespace hone::att {
namespace {

constexpr std::size_t mostCodeRows = 2'000'000;

/// Leaves out the frames that have no line, which the compiler writes as 0 or "?".
std::vector<SourcePlace> parseFrames(std::string_view chain) {
    constexpr std::string_view arrow = " -> ";
    std::vector<SourcePlace> frames;
    while (!chain.empty()) {
        const std::string_view frame = chain.substr(0, chain.find(arrow));
        chain.remove_prefix(std::min(chain.size(), frame.size() + arrow.size()));
        const std::size_t colon = frame.rfind(':');
        if (colon == std::string_view::npos) continue;
        int line = 0;
        std::from_chars(frame.data() + colon + 1, frame.data() + frame.size(), line);
        if (line > 0) frames.push_back({std::string(frame.substr(0, colon)), line});
    }
    return frames;
}

}  // namespace

bool ListingBuilder::add(const CodeRow& row) {
    std::vector<std::string>& functions = m_listing.functions;
    if (functions.size() + m_listing.instructions.size() >= mostCodeRows)
        throw InputError(fmt::format("it has more than {} rows of code", mostCodeRows));
    for (const std::uint64_t figure :
         {row.raw.hits, row.raw.latency, row.raw.stall, row.raw.idle}) {
        if (figure > mostCycles - m_total)
            throw InputError("its hits and cycles add up to over 2^52, so they cannot be right");
        m_total += figure;
    }
    const bool isLabel = row.text.starts_with(';');
    if (isLabel) {
        functions.emplace_back(row.source.empty() ? trimmed(row.text.substr(1)) : row.source);
        m_labelled = true;
    } else if (functions.empty() || row.codeObject != m_codeObject) {
        functions.push_back(fmt::format("code object {}", row.codeObject));
        m_labelled = false;
    }
    m_codeObject = row.codeObject;
    if (isLabel) return false;
    m_listing.instructions.push_back({.function = static_cast<std::uint32_t>(functions.size() - 1),
                                      .address = row.address,
                                      .text = std::string(trimmed(row.text)),
                                      .lines = parseFrames(row.source),
                                      .raw = row.raw});
    return true;
}

}  // namespace hone::att
