#include "core/trace/timeline/json_reader.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace hone {
namespace {

/// The reader recurses.
constexpr int deepestJson = 200;
/// Of the text that is kept at a time.
constexpr std::size_t longestJsonPiece = 64 << 20;

constexpr std::array<bool, 256> bareLetters = [] {
    std::array<bool, 256> letters{};
    for (const char letter :
         std::string_view("0123456789+-.Ee true false null NaN Infinity nan inf"))
        letters.at(letter) = letter != ' ';
    return letters;
}();

}  // namespace

JsonReader::Token JsonReader::value() {
    switch (peek()) {
    case '"':
        return quoted();
    case '{':
        members([this](Token /*key*/) { value(); });
        return {};
    case '[':
        elements([this] { value(); });
        return {};
    default:
        return bare();
    }
}

void JsonReader::skip() {
    release();
    if (peek() == '{') {
        members([this](Token /*key*/) { skip(); });
    } else if (peek() == '[') {
        elements([this] { skip(); });
    } else {
        value();
    }
}

std::string_view JsonReader::text(Token token) {
    const std::string_view written = raw(token);
    if (written.find('\\') == std::string_view::npos) return written;
    auto parsed = nlohmann::json::parse(written.begin() - 1, written.end() + 1, nullptr, false);
    // A Windows path that nobody escaped is best shown as it is.
    return parsed.is_string() ? m_unescaped.emplace_back(parsed.get<std::string>()) : written;
}

void JsonReader::refuse(std::string_view expected) {
    const std::string cause = atEnd()
                                  ? "it is cut off: the JSON ends early"
                                  : fmt::format("this is not valid JSON: expected {} at byte {}",
                                                expected, m_dropped + m_at + 1);
    throw InputError(locate(), cause);
}

void JsonReader::descend() {
    ++m_at;
    if (++m_depth > deepestJson)
        throw InputError(locate(),
                         fmt::format("its JSON is nested more than {} deep", deepestJson));
}

JsonReader::Token JsonReader::anyQuoted() {
    const std::size_t start = m_dropped + ++m_at;
    for (;;) {
        const std::size_t quote = std::string_view(m_window).find('"', m_at);
        if (quote == std::string_view::npos) {
            m_at = m_window.size();
            if (!readMore()) refuse("'\"'");
            continue;
        }
        std::size_t backslashes = 0;
        while (m_window[quote - 1 - backslashes] == '\\') ++backslashes;
        m_at = quote + 1;
        if (backslashes % 2 == 0) return {start, m_dropped + quote - start};
    }
}

JsonReader::Token JsonReader::bare() {
    const std::size_t start = m_dropped + m_at;
    do {
        const char* letter = m_window.data() + m_at;
        while (bareLetters[static_cast<unsigned char>(*letter)]) ++letter;
        m_at = letter - m_window.data();
    } while (m_at == m_window.size() && readMore());
    if (m_dropped + m_at == start) refuse("a value");
    return {start, m_dropped + m_at - start};
}

bool JsonReader::readMore() {
    if (m_window.size() - m_needed > longestJsonPiece) {
        throw InputError(
            m_file.locate(m_dropped + m_needed),
            "an event or a value here is longer than " + formatBytes(longestJsonPiece));
    }
    const std::string_view block = m_file.nextBlock();
    m_window.erase(0, m_needed);
    m_window += block;
    m_dropped += m_needed;
    m_at -= m_needed;
    m_needed = 0;
    return !block.empty();
}

}  // namespace hone
