#include "core/profile/breakdown.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/text.h"

namespace hone {
namespace {

void gather(CostSum& sum, const Listing& listing, std::uint32_t position) {
    const std::vector<double>& costs = listing.instructions[position].costs;
    sum.parts.resize(listing.parts.size());
    for (std::size_t part = 0; part < costs.size(); ++part) {
        sum.parts.at(part) += costs[part];
        sum.total += costs[part];
    }
    sum.instructions.push_back(position);
}

bool isToolkitHeader(std::string_view path) {
    constexpr auto marks = std::to_array<std::string_view>(
        {"/include/hip/", "/lib/clang/", "/include/c++/", "/include/crt/", "/include/cuda/",
         "/cuda/include/", "-linux/include/", "/usr/include/", "hiprtc_runtime.h",
         // NVIDIA's packages for pip.
         "/nvidia/cu13/", "/nvidia/cuda_"});
    return std::ranges::any_of(
        marks, [&](std::string_view mark) { return path.find(mark) != std::string_view::npos; });
}

std::string_view withoutFolders(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// Keeps the `most` costliest items that cost anything, in that order.
template <class Item, class CostOf>
std::vector<Item> costliest(std::vector<Item> items, std::size_t most, const CostOf& costOf) {
    std::erase_if(items, [&](const Item& item) { return costOf(item) <= 0; });
    std::ranges::stable_sort(items, std::greater(), costOf);
    items.resize(std::min(most, items.size()));
    return items;
}

/// The files that one side of a diff names, with their lines where it has the source.
using NamedFiles = std::map<std::string, std::vector<std::string_view>>;

NamedFiles namedFiles(const Profile& profile, std::span<const LineCost> lines) {
    NamedFiles files;
    for (const LineCost& line : lines) files[line.place.file];
    for (const SourceFile& source : profile.sources) {
        const auto file = files.find(source.path);
        if (file == files.end()) continue;
        file->second = split(source.content, '\n');
        for (std::string_view& text : file->second) text = trimmed(text);
    }
    return files;
}

/// The same file on the other side: by its path or, as it may have moved, by its name.
const NamedFiles::value_type* counterpart(const std::string& path, const NamedFiles& own,
                                          const NamedFiles& other) {
    if (const auto same = other.find(path); same != other.end()) return &*same;
    const auto moved = std::ranges::find_if(other, [&](const auto& file) {
        return !own.contains(file.first) && withoutFolders(file.first) == withoutFolders(path);
    });
    return moved != other.end() ? &*moved : nullptr;
}

/// Equal for the lines of two sides that are the same line.
std::string lineKey(const SourcePlace& place, const NamedFiles& own, const NamedFiles& other) {
    const auto* twin = counterpart(place.file, own, other);
    const std::string& path = twin != nullptr ? std::min(place.file, twin->first) : place.file;
    const std::vector<std::string_view>& texts = own.at(place.file);
    const auto at = static_cast<std::size_t>(place.line) - 1;
    if (twin == nullptr || twin->second.empty() || at >= texts.size())
        return fmt::format("{}\n{}", path, place.line);
    return fmt::format("{}\n{}\n{}", path, texts[at],
                       std::ranges::count(std::span(texts).first(at), texts[at]));
}

std::vector<CostChange> byChange(const std::map<std::string, CostChange>& changes) {
    std::vector<CostChange> list;
    for (const auto& [key, change] : changes) {
        if (change.before != 0 || change.after != 0) list.push_back(change);
    }
    std::ranges::stable_sort(list, std::greater(), [](const CostChange& one) {
        return std::pair(std::abs(one.change()), one.after);
    });
    return list;
}

double measuredTime(const Profile& profile) {
    const auto time = profile.metrics.find("time_ms");
    return time != profile.metrics.end() ? time->second : 0;
}

DiffScale commonScale(const Profile& before, const Profile& after) {
    if (before.listing.unit != after.listing.unit) return DiffScale::Percent;
    if (measuredTime(before) > 0 && measuredTime(after) > 0) return DiffScale::Milliseconds;
    return tracedWaves(before) > 0 && tracedWaves(after) > 0 ? DiffScale::CyclesPerWave
                                                             : DiffScale::Percent;
}

/// What a profile's `total` comes to on a scale.
double scaledTotal(const Profile& profile, double total, DiffScale scale) {
    if (scale == DiffScale::Milliseconds) return measuredTime(profile);
    return scale == DiffScale::CyclesPerWave ? total / tracedWaves(profile) : 100;
}

}  // namespace

std::size_t CostSum::largestPart() const {
    return std::ranges::max_element(parts) - parts.begin();
}

double totalOf(const Instruction& instruction) {
    return std::accumulate(instruction.costs.begin(), instruction.costs.end(), 0.0);
}

const SourcePlace* placeOf(const Instruction& instruction) {
    if (instruction.lines.empty()) return nullptr;
    return &*std::find_if(instruction.lines.begin(), instruction.lines.end() - 1,
                          [](const SourcePlace& place) { return !isToolkitHeader(place.file); });
}

CostSum totalCost(const Listing& listing) {
    CostSum sum{.parts = std::vector<double>(listing.parts.size())};
    for (std::uint32_t at = 0; at < listing.instructions.size(); ++at) gather(sum, listing, at);
    return sum;
}

std::vector<LineCost> costByLine(const Listing& listing) {
    std::map<std::pair<std::string_view, int>, CostSum> sums;
    const SourcePlace nowhere;
    for (std::uint32_t at = 0; at < listing.instructions.size(); ++at) {
        const SourcePlace* named = placeOf(listing.instructions[at]);
        const SourcePlace& place = named != nullptr ? *named : nowhere;
        gather(sums[{place.file, place.line}], listing, at);
    }
    std::vector<LineCost> lines;
    lines.reserve(sums.size());
    for (auto& [key, sum] : sums)
        lines.push_back({std::move(sum), {std::string(key.first), key.second}});
    return lines;
}

std::vector<ClassCost> costByClass(const Listing& listing) {
    std::vector<ClassCost> classes(instructionClassNames.size());
    for (std::uint32_t at = 0; at < listing.instructions.size(); ++at) {
        const InstructionClass kind = classOf(listing.instructions[at].text);
        ClassCost& sum = classes[static_cast<std::size_t>(kind)];
        sum.kind = kind;
        sum.executions += listing.instructions[at].executions;
        gather(sum, listing, at);
    }
    std::erase_if(classes, [](const ClassCost& sum) { return sum.instructions.empty(); });
    std::ranges::stable_sort(classes, std::greater(), &ClassCost::total);
    return classes;
}

std::vector<LineCost> hotLines(const Listing& listing, std::size_t most,
                               std::optional<std::size_t> part) {
    return costliest(costByLine(listing), most, [&](const LineCost& line) {
        return part ? line.parts.at(*part) : line.total;
    });
}

std::vector<std::uint32_t> hotInstructions(const Listing& listing, std::size_t most,
                                           std::optional<std::size_t> part) {
    return costliest(totalCost(listing).instructions, most, [&](std::uint32_t at) {
        return part ? listing.instructions[at].costs.at(*part) : totalOf(listing.instructions[at]);
    });
}

RawCycles& operator+=(RawCycles& sum, const RawCycles& more) {
    sum.hits += more.hits;
    sum.latency += more.latency;
    sum.stall += more.stall;
    sum.idle += more.idle;
    return sum;
}

RawCycles rawTotals(const Listing& listing) {
    RawCycles sum;
    for (const Instruction& instruction : listing.instructions) sum += instruction.raw;
    return sum;
}

double tracedWaves(const Profile& profile) {
    if (profile.listing.unit != CostUnit::Cycles) return 0;
    double ended = 0;
    for (const Instruction& instruction : profile.listing.instructions) {
        if (classOf(instruction.text) == InstructionClass::Exit && instruction.executions > 0)
            ended += instruction.executions;
    }
    // Wave files may be missing, and a wave may outlast the trace.
    return std::max(ended, static_cast<double>(profile.waves.traced.size()));
}

std::string shortName(const SourcePlace& place) {
    return place.file.empty() ? "no line"
                              : fmt::format("{}:{}", withoutFolders(place.file), place.line);
}

std::string_view sourceText(std::span<const SourceFile> sources, const SourcePlace& place) {
    const auto source = std::ranges::find(sources, place.file, &SourceFile::path);
    if (source == sources.end()) return {};
    const std::vector<std::string_view> lines = split(source->content, '\n');
    const auto at = static_cast<std::size_t>(place.line) - 1;
    return at < lines.size() ? trimmed(lines[at]) : std::string_view();
}

ProfileDiff diffProfiles(const Profile& before, const Profile& after) {
    ProfileDiff diff{.scale = commonScale(before, after), .total = {"total"}};
    const std::array profiles{&before, &after};
    const std::array totals{totalCost(before.listing), totalCost(after.listing)};
    if (totals[0].total <= 0 || totals[1].total <= 0) return diff;
    const std::array lines{costByLine(before.listing), costByLine(after.listing)};
    const std::array files{namedFiles(before, lines[0]), namedFiles(after, lines[1])};
    std::map<std::string, CostChange> byLine;
    std::map<std::string, CostChange> byClass;
    std::map<std::string, CostChange> byPart;
    for (const std::size_t side : {0, 1}) {
        const Listing& listing = profiles[side]->listing;
        const auto figure = side == 0 ? &CostChange::before : &CostChange::after;
        diff.total.*figure = scaledTotal(*profiles[side], totals[side].total, diff.scale);
        const auto charge = [&](CostChange& change, std::string_view name, double cost) {
            change.name = name;
            change.*figure += cost / totals[side].total * (diff.total.*figure);
        };
        for (const LineCost& line : lines[side]) {
            CostChange& change = byLine[lineKey(line.place, files[side], files[1 - side])];
            charge(change, shortName(line.place), line.total);
            (side == 0 ? change.placeBefore : change.placeAfter) = line.place;
        }
        for (const ClassCost& sum : costByClass(listing))
            charge(byClass[std::string(nameOf(sum.kind))], nameOf(sum.kind), sum.total);
        for (std::size_t part = 0; part < listing.parts.size(); ++part)
            charge(byPart[listing.parts[part]], listing.parts[part], totals[side].parts[part]);
    }
    diff.lines = byChange(byLine);
    diff.classes = byChange(byClass);
    diff.parts = byChange(byPart);
    return diff;
}

}  // namespace hone
