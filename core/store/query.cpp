#include "core/store/query.h"

#include <sqlite3.h>

#include "core/base/error.h"

namespace hone::sql {
namespace {

void checkResult(int code, sqlite3* database) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return;
    const Location file{sqlite3_db_filename(database, "main")};
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_READONLY ||
        code == SQLITE_CANTOPEN) {
        throw InputError(file, sqlite3_errmsg(database));
    }
    if (code == SQLITE_BUSY)
        throw Error(file.prefix() + "the database is locked by another program");
    throw Error(file.prefix() + sqlite3_errmsg(database));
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
    checkResult(code, sqlite3_db_handle(m_statement.get()));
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
    checkResult(sqlite3_bind_pointer(statement, ++m_bound, &state, Scan::type, nullptr),
                sqlite3_db_handle(statement));
    int code = SQLITE_ROW;
    while (code == SQLITE_ROW) code = sqlite3_step(statement);
    if (state.failure) std::rethrow_exception(state.failure);
    checkResult(code, sqlite3_db_handle(statement));
}

sqlite3_value* Query::valueOf(int column) const {
    return m_scanned != nullptr ? m_scanned[column]
                                : sqlite3_column_value(m_statement.get(), column);
}

void Query::addNumber(double value) {
    checkResult(sqlite3_bind_double(m_statement.get(), ++m_bound, value),
                sqlite3_db_handle(m_statement.get()));
}

void Query::addInteger(std::int64_t value) {
    checkResult(sqlite3_bind_int64(m_statement.get(), ++m_bound, value),
                sqlite3_db_handle(m_statement.get()));
}

void Query::addBytes(std::string_view bytes, bool isText) {
    const char* data = bytes.empty() ? "" : bytes.data();  // a null pointer would bind NULL
    sqlite3_stmt* statement = m_statement.get();
    checkResult(
        isText ? sqlite3_bind_text64(statement, ++m_bound, data, bytes.size(), SQLITE_TRANSIENT,
                                     SQLITE_UTF8)
               : sqlite3_bind_blob64(statement, ++m_bound, data, bytes.size(), SQLITE_TRANSIENT),
        sqlite3_db_handle(statement));
}

std::int64_t Query::integer(int column) const {
    return sqlite3_value_int64(valueOf(column));
}

double Query::number(int column) const {
    sqlite3_value* value = valueOf(column);
    return sqlite3_value_type(value) == SQLITE_NULL ? NAN : sqlite3_value_double(value);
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
