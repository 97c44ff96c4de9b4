#pragma once

#include <set>

#include "core/analysis/wave_chart.h"
#include "core/profile/breakdown.h"

namespace hone {

inline constexpr const char* noProfileText =
    "Select a result and press Profile (Ctrl+P), or open an AMD thread trace.";

/// Some of a listing's parts that share a colour.
struct CostBand {
    std::string name;
    Tone tone = Tone::Muted;
    std::vector<std::size_t> parts;
};

/// A profile, perhaps beside a baseline, with all that its views look up. It is made once, off the
/// GUI thread, and never changes. Instructions are positions in the listing.
class ProfileStudy {
public:
    /// `baseline` may be null.
    explicit ProfileStudy(std::shared_ptr<const Profile> profile,
                          std::shared_ptr<const Profile> baseline = {});

    [[nodiscard]] const Profile& profile() const { return *m_profile; }
    [[nodiscard]] const Profile* baseline() const { return m_baseline.get(); }
    [[nodiscard]] const WaveChart& waves() const { return m_waves; }
    [[nodiscard]] const CostSum& total() const { return m_total; }
    [[nodiscard]] const std::vector<ClassCost>& classes() const { return m_classes; }
    /// The largest parts each have their own, and the rest share the last.
    [[nodiscard]] const std::vector<CostBand>& bands() const { return m_bands; }

    /// Whether there is a baseline whose costs are in the same unit.
    [[nodiscard]] bool comparesCosts() const { return !m_diff.parts.empty(); }
    [[nodiscard]] const ProfileDiff& diff() const { return m_diff; }
    /// What one sample or cycle of the profile comes to on the diff's scale.
    [[nodiscard]] double diffFactor() const { return m_diff.total.after / m_total.total; }
    /// Null for a line that costs nothing on both sides.
    [[nodiscard]] const CostChange* changeAt(const SourcePlace& line) const;

    /// The costliest first.
    [[nodiscard]] const std::vector<std::string>& files() const { return m_files; }
    [[nodiscard]] const std::vector<SourcePlace>& hotLines() const { return m_hotLines; }
    [[nodiscard]] const std::vector<std::uint32_t>& hotInstructions() const { return m_hottest; }
    /// Null where the profile lacks its text.
    [[nodiscard]] const SourceFile* sourceOf(const std::string& file) const;
    /// Empty where it is not known.
    [[nodiscard]] std::string_view textAt(const SourcePlace& line) const;
    /// All lines of a file with text; of any other, those that have instructions.
    [[nodiscard]] std::vector<int> lineNumbersOf(const std::string& file) const;
    /// Empty, with no parts, for a line without instructions.
    [[nodiscard]] const CostSum& costAt(const SourcePlace& line) const;

    /// The waits for a memory operation, or the operations of a wait, in any wave.
    [[nodiscard]] std::vector<std::uint32_t> tiedTo(std::uint32_t instruction) const;
    [[nodiscard]] bool isWait(std::uint32_t instruction) const {
        return m_awaited.contains(instruction);
    }
    /// "ds_read_b64 at 1a40"
    [[nodiscard]] std::string nameOf(std::uint32_t instruction) const;
    /// Its function, and its lines from the innermost frame outwards.
    [[nodiscard]] std::string originOf(std::uint32_t instruction) const;
    /// The sum of some costs with its share of all, then each part's share of the sum.
    [[nodiscard]] std::string describeCosts(std::span<const double> parts,
                                            std::string_view separator) const;

private:
    using LineKey = std::pair<std::string, int>;

    void indexLines();
    void indexWaits();

    std::shared_ptr<const Profile> m_profile;
    std::shared_ptr<const Profile> m_baseline;
    WaveChart m_waves;
    CostSum m_total;
    std::vector<ClassCost> m_classes;
    std::vector<CostBand> m_bands;
    std::vector<std::uint32_t> m_hottest;
    ProfileDiff m_diff;
    std::map<LineKey, CostSum> m_lines;
    /// Positions in the diff's lines.
    std::map<LineKey, std::size_t> m_changes;
    std::map<std::string, std::vector<std::string_view>> m_texts;
    std::vector<std::string> m_files;
    std::vector<SourcePlace> m_hotLines;
    std::map<std::uint32_t, std::set<std::uint32_t>> m_awaited;
    std::map<std::uint32_t, std::set<std::uint32_t>> m_awaitedBy;
};

/// "12.5%" for an eighth.
std::string formatShare(double share);
/// A figure of a diff, with its sign if it is a change.
std::string formatOnScale(double value, DiffScale scale, bool isChange = false);

}  // namespace hone
