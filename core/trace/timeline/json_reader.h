#pragma once

#include <deque>
#include <utility>

#include "core/trace/timeline/trace_file.h"

namespace hone {

/// Walks through JSON of any size, copying nothing and leaving numbers as text. It is here because
/// simdjson needs the whole file in memory, and streaming parsers take three times as long. Like
/// Chrome's own reader it lets through trailing commas, NaN and bytes that are not UTF-8.
class JsonReader {
public:
    /// A string without its quotes, or a number or a word, by its place in the text.
    struct Token {
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    explicit JsonReader(TraceFile& file) : m_file(file), m_window(file.block()) {}

    /// The first letter of what comes next; NUL at the end.
    char peek() {
        for (;;) {
            const char* letter = m_window.data() + m_at;
            while (*letter == ' ' || *letter == '\n' || *letter == '\r' || *letter == '\t')
                ++letter;
            m_at = letter - m_window.data();
            if (*letter != '\0' || m_at < m_window.size() || !readMore()) return m_window[m_at];
        }
    }

    [[nodiscard]] bool atEnd() { return peek() == '\0' && m_at == m_window.size(); }

    /// Reads an object. `visit` gets each key, and must read or skip its value.
    template <class Visit>
    void members(const Visit& visit) {
        sequence('}', [&] {
            if (peek() != '"') refuse("a name in quotes");
            const Token key = quoted();
            if (peek() != ':') refuse("':'");
            ++m_at;
            visit(key);
        });
    }

    /// Reads an array likewise. With `mayStayOpen`, the text may end between two elements; then it
    /// returns false.
    template <class Visit>
    bool elements(const Visit& visit, bool mayStayOpen = false) {
        return sequence(']', visit, mayStayOpen);
    }

    /// Reads any value. An object or an array gives an empty token.
    Token value();
    /// The same for a value that may be huge. It calls release().
    void skip();

    /// Tokens are valid until this is called.
    void release() {
        m_needed = m_at;
        if (!m_unescaped.empty()) m_unescaped.clear();
    }
    /// As it is written; valid until more is read.
    [[nodiscard]] std::string_view raw(Token token) const {
        return {token.size == 0 ? "" : m_window.data() + (token.offset - m_dropped), token.size};
    }
    /// With its escapes undone.
    std::string_view text(Token token);

    /// Of what comes next. It ends the reading, since it counts the lines from the start.
    Location locate() { return m_file.locate(m_dropped + m_at); }
    /// Throws InputError: `expected` is missing here.
    [[noreturn]] void refuse(std::string_view expected);

private:
    template <class Visit>
    bool sequence(char closer, const Visit& visit, bool mayStayOpen = false) {
        descend();
        while (peek() != closer) {
            if (mayStayOpen && atEnd()) return false;
            visit();
            const char next = peek();
            if (next == ',') {
                ++m_at;
            } else if (next != closer && !(mayStayOpen && atEnd())) {
                refuse(closer == '}' ? "',' or '}'" : "',' or ']'");
            }
        }
        ++m_at;
        --m_depth;
        return true;
    }

    void descend();
    Token quoted() {
        // Most strings are too short to be worth a call of memchr().
        const char* const first = m_window.data() + m_at + 1;
        for (std::size_t size = 0; size < 8 && first[size] != '\\' && first[size] != '\0'; ++size) {
            if (first[size] != '"') continue;
            return {m_dropped + std::exchange(m_at, m_at + size + 2) + 1, size};
        }
        return anyQuoted();
    }
    Token anyQuoted();
    Token bare();
    /// False at the end of the file.
    bool readMore();

    TraceFile& m_file;
    std::string m_window;
    /// The bytes before the window.
    std::size_t m_dropped = 0;
    /// Places in the window.
    std::size_t m_at = 0;
    std::size_t m_needed = 0;
    int m_depth = 0;
    std::deque<std::string> m_unescaped;
};

}  // namespace hone
