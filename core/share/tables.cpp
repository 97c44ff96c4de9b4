#include "core/share/tables.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/store/query.h"

namespace hone::sql {
namespace {

void findRoot(Table& table, const std::vector<Table>& earlier) {
    const auto named = [&](const std::string& name) {
        return std::ranges::find(earlier, name, &Table::name);
    };
    for (const auto& [column, target] : table.references) {
        if (target != "contents" && (named(target) == earlier.end() || !named(target)->has("id")))
            throw Error(fmt::format("{} refers to no earlier table with an id", table.name));
    }
    const auto owner = table.references.contains(0) ? named(table.references.at(0)) : earlier.end();
    if (table.has("id") && table.has("uuid")) {
        table.root = table.name;
        table.belonging = "id = ?1";
    } else if (owner != earlier.end()) {
        table.root = owner->root;
        table.belonging = owner->name == owner->root
                              ? table.columns.front() + " = ?1"
                              : fmt::format("{} IN (SELECT id FROM {} WHERE {})",
                                            table.columns.front(), owner->name, owner->belonging);
    } else {
        throw Error(fmt::format("the table {} leads to no root", table.name));
    }
}

}  // namespace

bool Table::has(const std::string& column) const {
    return std::ranges::count(columns, column) > 0;
}

std::vector<Table> describeTables(const std::string& statements) {
    // A real file may also hold tables of the user's.
    sqlite3* handle = nullptr;
    const int code = sqlite3_open(":memory:", &handle);
    const std::shared_ptr<sqlite3> empty(handle, sqlite3_close_v2);
    if (code != SQLITE_OK) throw Error(sqlite3_errstr(code));
    execute(handle, statements);
    std::vector<Table> tables;
    Query column(handle,
                 "SELECT name, \"table\" FROM pragma_table_info(?1) LEFT JOIN "
                 "pragma_foreign_key_list(?1) ON \"from\" = name ORDER BY name = 'id', cid");
    for (Query row(handle,
                   "SELECT name FROM sqlite_master WHERE type = 'table' AND "
                   "name NOT IN ('contents', 'packed_files', 'sqlite_sequence') ORDER BY rowid");
         row.next();) {
        Table table{.name = row.text(0)};
        for (column.with(table.name); column.next(); table.columns.push_back(column.text(0))) {
            if (!column.view(1).empty())
                table.references[static_cast<int>(table.columns.size())] = column.text(1);
        }
        findRoot(table, tables);
        tables.push_back(std::move(table));
    }
    return tables;
}

}  // namespace hone::sql
