#include "core/store/query.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>

#include "core/base/error.h"

namespace hone::sql {
namespace {

/// Empty for a temporary database.
Location fileOf(sqlite3* database) {
    const char* name = sqlite3_db_filename(database, "main");
    return {name != nullptr ? name : ""};
}

InputError damageTo(sqlite3* database, std::string_view what) {
    return {fileOf(database),
            fmt::format("the database is damaged: {}. Use a copy or a new file; database.md in the "
                        "manual tells how to save what is left",
                        what)};
}

[[noreturn]] void throwFailure(int code, sqlite3* database) {
    const Location file = fileOf(database);
    switch (code) {
    case SQLITE_NOTADB:
        throw InputError(file, "this file is not a database, or its start is damaged");
    case SQLITE_CORRUPT:
        throw damageTo(database, "it is cut off, or some of its pages are spoilt");
    // Hone's statements suit all that Hone writes.
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH:
        throw damageTo(database, sqlite3_errmsg(database));
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        throw InputError(
            file,
            "this needs permission to write to the database, its folder, and any -wal, -shm or "
            "-journal file beside it; or copy them all to a folder of your own");
    case SQLITE_BUSY:
        throw Error(file.prefix() +
                    "the database is locked by another program; try again when that has ended");
    case SQLITE_FULL:
    case SQLITE_IOERR:
        if (file.file.empty()) {
            throw Error(
                "a temporary file cannot be written, most likely for a full disk; set TMPDIR to a "
                "folder with more room");
        }
        // SQLite reports a quota, and a full disk under its shared memory, as any other failure.
        throw Error(fmt::format(
            "{}{}. What was stored before is safe; make room, or use another disk", file.prefix(),
            code == SQLITE_FULL ? "the disk is full"
                                : "the disk is full, over your quota or failing"));
    default:
        throw Error(file.prefix() + sqlite3_errmsg(database));
    }
}

void checkResult(int code, sqlite3* database) {
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
        throwFailure(code, database);
}

/// Enough of a damaged value to find it by.
std::string excerpt(std::string_view value) {
    std::string shown(value.substr(0, 40));
    std::ranges::replace_if(
        shown, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
    return shown;
}

}  // namespace

Query::Query(sqlite3* database, const std::string& text) : m_statement(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    checkResult(sqlite3_prepare_v2(database, text.c_str(), -1, &statement, nullptr), database);
    m_statement.reset(statement);
}

void Query::restart() {
    sqlite3_reset(m_statement.get());
    m_bound = 0;
}

bool Query::next() {
    const int code = sqlite3_step(m_statement.get());
    check(code);
    return code == SQLITE_ROW;
}

struct Query::Scan {
    static constexpr const char* type = "Scan";
    Query& query;
    const std::function<void()>& visit;
    /// It must not unwind through SQLite.
    std::exception_ptr failure;
};

void Query::allowScans(sqlite3* database) {
    const auto visitRow = [](sqlite3_context* call, int /*count*/, sqlite3_value** values) {
        Scan& scan = *static_cast<Scan*>(sqlite3_value_pointer(values[0], Scan::type));
        scan.query.m_scanned = values + 1;
        try {
            scan.visit();
        } catch (...) {
            scan.failure = std::current_exception();
            sqlite3_result_error_code(call, SQLITE_ABORT);
        }
        scan.query.m_scanned = nullptr;
    };
    // DIRECTONLY keeps it from the views and triggers of a file.
    checkResult(sqlite3_create_function(database, "scan", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                                        nullptr, visitRow, nullptr, nullptr),
                database);
}

void Query::scan(const std::function<void()>& visit) {
    Scan state{*this, visit};
    sqlite3_stmt* statement = m_statement.get();
    check(sqlite3_bind_pointer(statement, ++m_bound, &state, Scan::type, nullptr));
    int code = SQLITE_ROW;
    while (code == SQLITE_ROW) code = sqlite3_step(statement);
    if (state.failure) std::rethrow_exception(state.failure);
    check(code);
}

sqlite3_value* Query::valueOf(int column) const {
    return m_scanned != nullptr ? m_scanned[column]
                                : sqlite3_column_value(m_statement.get(), column);
}

void Query::check(int code) const {
    checkResult(code, sqlite3_db_handle(m_statement.get()));
}

void Query::damaged(std::string_view what) const {
    throw damageTo(sqlite3_db_handle(m_statement.get()), what);
}

void Query::addColumn(const Column& column) {
    check(sqlite3_bind_value(m_statement.get(), ++m_bound, column.row.valueOf(column.position)));
}

void Query::addNumber(double value) {
    check(sqlite3_bind_double(m_statement.get(), ++m_bound, value));
}

void Query::addInteger(std::int64_t value) {
    check(sqlite3_bind_int64(m_statement.get(), ++m_bound, value));
}

void Query::addBytes(std::string_view bytes, bool isText) {
    const char* data = bytes.empty() ? "" : bytes.data();  // a null pointer would bind NULL
    sqlite3_stmt* statement = m_statement.get();
    check(isText ? sqlite3_bind_text64(statement, ++m_bound, data, bytes.size(), SQLITE_TRANSIENT,
                                       SQLITE_UTF8)
                 : sqlite3_bind_blob64(statement, ++m_bound, data, bytes.size(), SQLITE_TRANSIENT));
}

std::int64_t Query::integer(int column) const {
    sqlite3_value* value = valueOf(column);
    const bool isNull = sqlite3_value_type(value) != SQLITE_INTEGER && std::isnan(number(column));
    return isNull ? 0 : sqlite3_value_int64(value);
}

double Query::number(int column) const {
    sqlite3_value* value = valueOf(column);
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL) return NAN;
    // SQLite would make 0 of it, and a time of 0 wins.
    if (type == SQLITE_TEXT || type == SQLITE_BLOB)
        damaged(fmt::format("it holds '{}' in place of a number", excerpt(view(column))));
    return sqlite3_value_double(value);
}

std::size_t Query::positionAmong(int column, std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, view(column));
    if (found == names.end())
        damaged(fmt::format("it holds the unknown word '{}'", excerpt(view(column))));
    return found - names.begin();
}

std::string_view Query::view(int column) const {
    sqlite3_value* value = valueOf(column);
    const auto* bytes = static_cast<const char*>(sqlite3_value_blob(value));
    return {bytes, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

void execute(sqlite3* database, const std::string& text) {
    checkResult(sqlite3_exec(database, text.c_str(), nullptr, nullptr, nullptr), database);
}

}  // namespace hone::sql
