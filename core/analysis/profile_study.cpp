#include "core/analysis/profile_study.h"

#include <fmt/core.h>

#include <numeric>

#include "core/analysis/curves.h"
#include "core/base/text.h"

namespace hone {
namespace {

constexpr std::size_t mostHotspots = 200;

/// The positions of those above zero.
std::vector<std::size_t> largestFirst(std::span<const double> parts) {
    std::vector<std::size_t> order;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (parts[part] > 0) order.push_back(part);
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t part) { return parts[part]; });
    return order;
}

std::vector<CostBand> bandsOf(const Listing& listing, const CostSum& total) {
    // The usual parts keep their colours from profile to profile, and match the waves' states.
    static const std::map<std::string_view, Tone> usual{
        {"issue", Tone::Plain},           {"selected", Tone::Plain},
        {"memory wait", Tone::Best},      {"long scoreboard", Tone::Best},
        {"stall", Tone::Second},          {"math pipe throttle", Tone::Second},
        {"barrier wait", Tone::Fourth},   {"barrier", Tone::Fourth},
        {"short scoreboard", Tone::Third}};
    std::vector<CostBand> bands;
    std::vector<Tone> unused(distinctTones.begin(), distinctTones.end());
    for (const std::size_t part : largestFirst(total.parts)) {
        if (bands.size() > distinctTones.size()) {
            bands.back().name = "other";
            bands.back().parts.push_back(part);
            continue;
        }
        bands.push_back({listing.parts[part], Tone::Muted, {part}});
        const auto known = usual.find(listing.parts[part]);
        if (bands.size() <= distinctTones.size() && known != usual.end() &&
            std::erase(unused, known->second) > 0)
            bands.back().tone = known->second;
    }
    for (CostBand& band : bands) {
        if (band.tone != Tone::Muted || unused.empty()) continue;
        band.tone = unused.back();
        unused.pop_back();
    }
    return bands;
}

}  // namespace

ProfileStudy::ProfileStudy(std::shared_ptr<const Profile> profile,
                           std::shared_ptr<const Profile> baseline)
    : m_profile(std::move(profile)),
      m_baseline(std::move(baseline)),
      m_waves(m_profile),
      m_total(totalCost(m_profile->listing)),
      m_classes(costByClass(m_profile->listing)),
      m_bands(bandsOf(m_profile->listing, m_total)),
      m_hottest(hone::hotInstructions(m_profile->listing, mostHotspots)) {
    if (m_baseline && m_baseline->listing.unit == m_profile->listing.unit)
        m_diff = diffProfiles(*m_baseline, *m_profile);
    for (std::size_t at = 0; at < m_diff.lines.size(); ++at) {
        if (const auto& place = m_diff.lines[at].placeAfter)
            m_changes[{place->file, place->line}] = at;
    }
    indexLines();
    indexWaits();
}

void ProfileStudy::indexLines() {
    std::map<std::string, double> costOfFile;
    for (const SourceFile& source : m_profile->sources) {
        std::vector<std::string_view>& lines = m_texts[source.path] = split(source.content, '\n');
        if (!lines.empty() && lines.back().empty()) lines.pop_back();
        for (std::string_view& line : lines) {
            if (line.ends_with('\r')) line.remove_suffix(1);
        }
    }
    for (const LineCost& line : costByLine(m_profile->listing)) {
        if (line.place.file.empty()) continue;
        costOfFile[line.place.file] += line.total;
        if (line.total > 0) m_hotLines.push_back(line.place);
        m_lines[{line.place.file, line.place.line}] = static_cast<const CostSum&>(line);
    }
    for (const auto& [file, cost] : costOfFile) m_files.push_back(file);
    std::ranges::stable_sort(m_files, std::greater(),
                             [&](const std::string& file) { return costOfFile[file]; });
    std::ranges::stable_sort(m_hotLines, std::greater(),
                             [&](const SourcePlace& line) { return costAt(line).total; });
    m_hotLines.resize(std::min(m_hotLines.size(), mostHotspots));
}

void ProfileStudy::indexWaits() {
    for (const Wave& wave : m_profile->waves.traced) {
        for (const Wait& wait : wave.waits) {
            for (const std::uint32_t operation : wait.awaited) {
                m_awaited[wait.instruction].insert(operation);
                m_awaitedBy[operation].insert(wait.instruction);
            }
        }
    }
}

const CostChange* ProfileStudy::changeAt(const SourcePlace& line) const {
    const auto found = m_changes.find({line.file, line.line});
    return found != m_changes.end() ? &m_diff.lines[found->second] : nullptr;
}

const SourceFile* ProfileStudy::sourceOf(const std::string& file) const {
    const auto found = std::ranges::find(m_profile->sources, file, &SourceFile::path);
    return found != m_profile->sources.end() ? &*found : nullptr;
}

std::string_view ProfileStudy::textAt(const SourcePlace& line) const {
    const auto file = m_texts.find(line.file);
    const bool isKnown =
        file != m_texts.end() && line.line >= 1 && line.line <= std::ssize(file->second);
    return isKnown ? file->second[line.line - 1] : "";
}

std::vector<int> ProfileStudy::lineNumbersOf(const std::string& file) const {
    const auto text = m_texts.find(file);
    std::vector<int> numbers(text != m_texts.end() ? text->second.size() : 0);
    std::iota(numbers.begin(), numbers.end(), 1);
    const int last = static_cast<int>(numbers.size());
    for (auto line = m_lines.lower_bound({file, INT_MIN});
         line != m_lines.end() && line->first.first == file; ++line) {
        if (const int number = line->first.second; number > last || number < 1)
            numbers.push_back(number);
    }
    return numbers;
}

const CostSum& ProfileStudy::costAt(const SourcePlace& line) const {
    static const CostSum nothing;
    const auto found = m_lines.find({line.file, line.line});
    return found != m_lines.end() ? found->second : nothing;
}

std::vector<std::uint32_t> ProfileStudy::tiedTo(std::uint32_t instruction) const {
    const auto& ties = isWait(instruction) ? m_awaited : m_awaitedBy;
    const auto found = ties.find(instruction);
    if (found == ties.end()) return {};
    return {found->second.begin(), found->second.end()};
}

std::string ProfileStudy::nameOf(std::uint32_t instruction) const {
    const Instruction& named = m_profile->listing.instructions.at(instruction);
    return fmt::format("{} at {:04x}", mnemonicOf(named.text), named.address);
}

std::string ProfileStudy::originOf(std::uint32_t instruction) const {
    const Instruction& named = m_profile->listing.instructions.at(instruction);
    std::vector<std::string> frames;
    frames.reserve(named.lines.size());
    for (const SourcePlace& place : named.lines) frames.push_back(shortName(place));
    const std::vector<std::string>& functions = m_profile->listing.functions;
    const std::string function = named.function < functions.size() ? functions[named.function] : "";
    return function + (function.empty() || frames.empty() ? "" : ", ") +
           join(frames, ", inlined at ");
}

std::string ProfileStudy::describeCosts(std::span<const double> parts,
                                        std::string_view separator) const {
    const Listing& listing = m_profile->listing;
    const double sum = std::accumulate(parts.begin(), parts.end(), 0.0);
    if (sum <= 0) return fmt::format("No {}", hone::nameOf(listing.unit));
    std::string text = fmt::format("{:.0f} {}, {} of all", sum, hone::nameOf(listing.unit),
                                   formatShare(sum / m_total.total));
    for (const std::size_t part : largestFirst(parts))
        text +=
            fmt::format("{}{} {}", separator, listing.parts[part], formatShare(parts[part] / sum));
    return text;
}

std::string formatShare(double share) {
    return fmt::format("{:.{}f}%", 100 * share, share >= 0.9995 ? 0 : 1);
}

std::string formatOnScale(double value, DiffScale scale, bool isChange) {
    const double size = std::abs(value);
    const char* sign = !isChange || value == 0 ? "" : value > 0 ? "+" : "-";
    if (scale == DiffScale::Milliseconds) return sign + formatMilliseconds(size);
    return sign +
           (scale == DiffScale::Percent ? formatShare(size / 100) : fmt::format("{:.1f}", size));
}

}  // namespace hone
