#pragma once

#include "core/profile/listing.h"

namespace hone::att {

/// A row of code.json or of a statistics CSV: an instruction, or "; name" to label a function.
struct CodeRow {
    std::uint64_t codeObject = 0;
    std::uint64_t address = 0;
    std::string_view text;
    /// Of an instruction, "file:line -> file:line"; of a label, the demangled name. May be empty.
    std::string_view source;
    RawCycles raw;
};

/// Makes a Listing of rows. Its costs are left for deriveCosts().
class ListingBuilder {
public:
    /// Returns whether the row was an instruction, which is then the listing's last. Past the
    /// limits it throws InputError, without a location.
    bool add(const CodeRow& row);

    [[nodiscard]] Listing& listing() { return m_listing; }
    /// Whether the last function had a label, and so should be listed whole.
    [[nodiscard]] bool labelled() const { return m_labelled; }

private:
    Listing m_listing{.unit = CostUnit::Cycles};
    /// Of all four figures of all rows.
    std::uint64_t m_total = 0;
    std::uint64_t m_codeObject = 0;
    bool m_labelled = false;
};

}  // namespace hone::att
