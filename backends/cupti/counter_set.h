#pragma once

#include "backends/cupti/api.h"

namespace hone::cupti {

/// Counters of one chip, laid out in passes. It needs no GPU.
class CounterSet {
public:
    /// `availability` may be empty. Throws InputError for a name that the chip lacks, unless the
    /// names are `optional`.
    CounterSet(const Cupti& api, const std::string& chip,
               std::span<const std::uint8_t> availability, std::span<const std::string> names,
               bool optional);
    CounterSet(const CounterSet&) = delete;
    CounterSet& operator=(const CounterSet&) = delete;

    /// Those that the chip has, as it spells them.
    [[nodiscard]] std::vector<const char*> names() const;
    [[nodiscard]] const std::vector<std::uint8_t>& configuration() const { return m_configuration; }
    /// How often a kernel must run for them.
    [[nodiscard]] std::size_t passes() const { return m_passes; }

    /// The values of one launch, from what the passes have gathered.
    [[nodiscard]] Counters evaluate(std::span<const std::uint8_t> data, std::size_t launch) const;

private:
    /// Its two names.
    struct Counter {
        std::string asked;
        std::string onChip;
    };

    [[nodiscard]] bool has(const std::string& name) const;
    /// The counters of the same base as `name` or, if there is no such base, of the same suffix.
    [[nodiscard]] std::vector<std::string> namesLike(const std::string& name) const;
    void layOut();

    const Cupti& m_api;
    CUpti_Profiler_Host_Object* m_host = nullptr;
    std::shared_ptr<void> m_hostOwner;
    std::vector<Counter> m_counters;
    std::vector<std::uint8_t> m_configuration;
    std::size_t m_passes = 0;
};

}  // namespace hone::cupti
