#pragma once

#include <map>
#include <string>
#include <vector>

namespace hone::sql {

/// A table of the schema, as far as copying its rows needs to know it.
struct Table {
    std::string name;
    /// The id, if it has one, comes last.
    std::vector<std::string> columns;
    /// The table that a column refers to, by the column's position.
    std::map<int, std::string> references;
    /// The root that its first column leads to; its own name for a root.
    std::string root;
    /// An SQL condition for the rows that belong to the root row with the id ?1.
    std::string belonging;

    [[nodiscard]] bool has(const std::string& column) const;
};

/// All that follow the rule in core/store/schema/schema.h, in the order of `statements`. Throws
/// Error for one that breaks it.
std::vector<Table> describeTables(const std::string& statements);

}  // namespace hone::sql
