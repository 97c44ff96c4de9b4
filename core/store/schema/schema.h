#pragma once

/// The statements that make an empty database. A table is either a root, with an `id` and a `uuid`,
/// or leads to one through REFERENCES. No id hides in a blob or in JSON.
namespace hone::sql {

extern const char* const runTables;
extern const char* const suiteTables;
extern const char* const profileTables;
extern const char* const timelineTables;

}  // namespace hone::sql
