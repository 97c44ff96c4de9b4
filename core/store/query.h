#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_value;

namespace hone::sql {

struct Blob {
    std::string_view bytes;
};

/// A prepared statement. A failure names the file and a remedy: as an InputError where the file or
/// its permissions are at fault, and as an Error where the disk or a lock is.
class Query {
public:
    /// A value of another query's row, to be bound whatever its type.
    struct Column {
        const Query& row;
        int position;
    };

    Query(sqlite3* database, const std::string& text);

    /// Starts afresh with these values.
    template <class... Values>
    Query& with(const Values&... values) {
        restart();
        (add(values), ...);
        return *this;
    }

    /// Binds the next value. NaN is stored as NULL.
    template <class Value>
    Query& add(const Value& value) {
        if constexpr (std::is_floating_point_v<Value>) {
            addNumber(value);
        } else if constexpr (std::is_integral_v<Value>) {
            addInteger(static_cast<std::int64_t>(value));
        } else if constexpr (std::is_same_v<Value, Blob>) {
            addBytes(value.bytes, false);
        } else if constexpr (std::is_same_v<Value, Column>) {
            addColumn(value);
        } else {
            addBytes(value, true);
        }
        return *this;
    }

    /// Runs it up to its next row, if there is one.
    bool next();
    /// Runs a query of the form `SELECT scan(?N, COLUMNS) ...`, where ?N is the next value to bind.
    /// In each call of `visit`, COLUMNS are the row. For wide rows it is a quarter quicker than
    /// next(), since SQLite hands over all their values at once.
    void scan(const std::function<void()>& visit);
    /// Defines the SQL function that scan() needs.
    static void allowScans(sqlite3* database);
    /// Lets go of the database's snapshot, where rows were left unread.
    void restart();

    /// For NULL, these give 0 and NaN. A text or a blob is damage.
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double number(int column) const;
    /// Of a text or a blob; valid until the next row.
    [[nodiscard]] std::string_view view(int column) const;
    [[nodiscard]] std::string text(int column) const { return std::string(view(column)); }

    /// The enumerator that the column names. Any other word is damage.
    template <class Enum, std::size_t Count>
    [[nodiscard]] Enum word(int column, const std::array<std::string_view, Count>& names) const {
        return static_cast<Enum>(positionAmong(column, names));
    }

    /// Throws the InputError for a file that holds what Hone never writes.
    [[noreturn]] void damaged(std::string_view what) const;

private:
    struct Scan;

    [[nodiscard]] sqlite3_value* valueOf(int column) const;
    [[nodiscard]] std::size_t positionAmong(int column,
                                            std::span<const std::string_view> names) const;
    void check(int code) const;
    void addColumn(const Column& column);
    void addNumber(double value);
    void addInteger(std::int64_t value);
    void addBytes(std::string_view bytes, bool isText);

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_statement;
    int m_bound = 0;
    /// The row, while scan() visits it.
    sqlite3_value** m_scanned = nullptr;
};

/// Runs statements that take no values.
void execute(sqlite3* database, const std::string& text);

}  // namespace hone::sql
