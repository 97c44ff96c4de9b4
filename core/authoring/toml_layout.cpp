#include "core/authoring/toml_layout.h"

#include "core/project/document.h"

namespace hone {
namespace {

class LayoutScanner {
public:
    explicit LayoutScanner(std::string_view text) : m_text(text), m_at(tomlStart(text)) {}

    std::vector<TomlPiece> run() {
        std::optional<std::size_t> section;
        while (next() != '\0') {
            if (next() == '[') {
                section = m_pieces.size();
                readHeading();
            } else {
                readPair(section, false);
            }
        }
        return std::move(m_pieces);
    }

private:
    char next() {
        m_at = skipTomlBlanks(m_text, m_at);
        return m_at < m_text.size() ? m_text[m_at] : '\0';
    }

    void skipString() {
        const char quote = m_text[m_at];
        const std::string triple(3, quote);
        const std::string fence = m_text.substr(m_at, 3) == triple ? triple : triple.substr(2);
        m_at += fence.size();
        while (!m_text.substr(m_at).starts_with(fence)) {
            m_at += quote == '"' && m_text[m_at] == '\\' ? 2 : 1;
        }
        // A long string may end in quotes of its own, just before its fence.
        m_at = fence == triple ? std::min(m_text.find_first_not_of(quote, m_at), m_text.size())
                               : m_at + 1;
    }

    /// How many [[headings]] a list has had so far.
    [[nodiscard]] std::size_t tablesIn(const KeyPath& list) const {
        return std::ranges::count_if(m_pieces, [&](const TomlPiece& piece) {
            return piece.kind == TomlPiece::Kind::Heading && piece.path.back().isIndex &&
                   piece.path.size() == list.size() + 1 && isWithin(piece.path, list);
        });
    }

    void readKeys(TomlPiece& piece) {
        while (true) {
            const bool quoted = next() == '"' || next() == '\'';
            const std::size_t begin = m_at;
            if (quoted) {
                skipString();
            } else {
                m_at = m_text.find_first_of(" \t.=]", m_at);
            }
            const std::string written(m_text.substr(begin, m_at - begin));
            piece.keys.push_back({{begin, m_at}, piece.path.size()});
            piece.path.emplace_back(quoted ? parseToml(written + "=0", "").children[0].key
                                           : written);
            if (next() != '.') return;
            ++m_at;
            if (const std::size_t count = tablesIn(piece.path)) piece.path.emplace_back(count - 1);
        }
    }

    void readHeading() {
        TomlPiece piece{.kind = TomlPiece::Kind::Heading, .whole = {m_at}};
        const std::size_t brackets = m_text[m_at + 1] == '[' ? 2 : 1;
        m_at += brackets;
        readKeys(piece);
        if (brackets == 2) piece.path.emplace_back(tablesIn(piece.path));
        piece.whole.end = m_at += brackets;
        m_pieces.push_back(std::move(piece));
    }

    void readPair(std::optional<std::size_t> holder, bool enclosed) {
        TomlPiece piece{.whole = {m_at}, .holder = holder, .enclosed = enclosed};
        if (holder) piece.path = m_pieces[*holder].path;
        readKeys(piece);
        ++m_at;
        readValue(std::move(piece));
    }

    void readValue(TomlPiece piece) {
        const char first = next();
        const std::size_t self = m_pieces.size();
        piece.value.begin = m_at;
        m_pieces.push_back(std::move(piece));
        if (first == '[' || first == '{') {
            ++m_at;
            for (std::size_t count = 0; next() != ']' && next() != '}'; ++count) {
                if (first == '{') {
                    readPair(self, true);
                } else {
                    readValue({.kind = TomlPiece::Kind::Item,
                               .path = m_pieces[self].path / count,
                               .whole = {m_at},
                               .holder = self,
                               .enclosed = true});
                }
                if (next() == ',') ++m_at;
            }
            ++m_at;
        } else if (first == '"' || first == '\'') {
            skipString();
        } else {
            m_at = std::min(m_text.find_first_of(" \t\r\n,]}#", m_at), m_text.size());
        }
        m_pieces[self].whole.end = m_pieces[self].value.end = m_at;
    }

    std::string_view m_text;
    std::size_t m_at;
    std::vector<TomlPiece> m_pieces;
};

}  // namespace

std::vector<TomlPiece> layOutToml(std::string_view text) {
    return LayoutScanner(text).run();
}

std::size_t skipTomlBlanks(std::string_view text, std::size_t from) {
    while ((from = text.find_first_not_of(" \t\r\n", from)) < text.size() && text[from] == '#') {
        from = text.find('\n', from);
    }
    return std::min(from, text.size());
}

std::size_t tomlStart(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? mark.size() : 0;
}

}  // namespace hone
