#pragma once

#include <string>

/// The statements that make an empty database. A table is either a root, with an `id` and a `uuid`,
/// or its first column leads to one through REFERENCES. References go to earlier tables, and no id
/// hides in a blob or in JSON. Merging relies on this. Only `contents`, which all share, and
/// `packed_files`, which speaks of the file itself, stand apart.
///
/// No id is used twice, so what a user's DELETE leaves behind never joins a later row.
namespace hone::sql {

extern const char* const runTables;
extern const char* const suiteTables;
extern const char* const profileTables;
extern const char* const timelineTables;
extern const char* const sharingTables;

/// For people who query the file themselves.
std::string views();

inline std::string schema() {
    return std::string(runTables) + suiteTables + profileTables + timelineTables + sharingTables +
           views();
}

}  // namespace hone::sql
