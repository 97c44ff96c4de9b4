#pragma once

#include <optional>

#include "core/profile/listing.h"
#include "core/profile/waves.h"
#include "core/project/source_file.h"

namespace hone {

/// One statement of a diagnosis.
struct Finding {
    /// A word for programs, such as "memory_bound" or "bank_conflicts".
    std::string topic;
    /// Sentences: what is the case, and the figures that show it.
    std::string statement;
    std::string evidence;
    std::optional<SourcePlace> line;
};

/// All that explains one configuration, or an imported thread trace.
struct Profile {
    /// Within its database.
    std::int64_t id = 0;
    std::string uuid;
    /// UTC, as 2027-01-31T12:00:00Z.
    std::string started;
    std::string kernel;
    /// As describe() gives it; empty for an import.
    std::string configuration;
    /// The file or folder of an import.
    std::string origin;
    std::string deviceName;
    /// The result that it explains; 0 for none.
    std::int64_t result = 0;
    /// By the names of built-in metrics; only those that are known.
    std::map<std::string, double> metrics;
    Counters counters;
    /// The limiter first.
    std::vector<Finding> findings;
    Listing listing;
    /// Their paths are those of SourcePlace::file.
    std::vector<SourceFile> sources;
    Waves waves;
    /// What could not be measured, or was assumed.
    std::vector<std::string> notes;
};

}  // namespace hone
