#include "core/authoring/toml_text.h"

#include <fmt/core.h>

#include "core/authoring/toml_spelling.h"

namespace hone {
namespace {

using PieceKind = TomlPiece::Kind;

bool splitsCharacter(std::string_view text, std::size_t at) {
    if (at == 0 || at >= text.size()) return false;
    return (text[at] & 0xC0) == 0x80 || text.substr(at - 1, 2) == "\r\n";
}

std::string headingOf(const KeyPath& path) {
    std::vector<std::string> keys;
    for (const PathStep& step : path) {
        if (!step.isIndex) keys.push_back(tomlKey(step.key));
    }
    return fmt::format("[{}]", join(keys, "."));
}

TextPatch patchOver(std::size_t begin, std::size_t end, std::string replacement = {}) {
    return {begin, end - begin, std::move(replacement)};
}

}  // namespace

TextPatch patchBetween(std::string_view before, std::string_view after) {
    std::size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
    while (splitsCharacter(before, head) || splitsCharacter(after, head)) --head;
    std::size_t tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head)
            .first -
        before.rbegin();
    while (splitsCharacter(before, before.size() - tail) ||
           splitsCharacter(after, after.size() - tail)) {
        --tail;
    }
    return patchOver(head, before.size() - tail,
                     std::string(after.substr(head, after.size() - tail - head)));
}

TomlText::TomlText(std::string text)
    : m_text(std::move(text)), m_root(parseToml(m_text, "")), m_pieces(layOutToml(m_text)) {}

const Node* TomlText::find(const KeyPath& path) const {
    const Node* node = &m_root;
    for (const PathStep& step : path) {
        if (node->kind != (step.isIndex ? Node::Kind::List : Node::Kind::Table)) return nullptr;
        if (step.isIndex && step.index >= node->children.size()) return nullptr;
        node = step.isIndex ? &node->children[step.index] : node->find(step.key);
        if (node == nullptr) return nullptr;
    }
    return node;
}

std::string TomlText::spelling(const KeyPath& path) const {
    const TomlPiece* piece = pieceAt(path);
    if (piece != nullptr && piece->kind != PieceKind::Heading) {
        return slice(piece->value.begin, piece->value.end);
    }
    const Node* node = find(path);
    return node != nullptr ? tomlValue(*node) : "";
}

void TomlText::set(const KeyPath& path, const std::string& value) {
    const TomlPiece* piece = pieceAt(path);
    if (piece != nullptr && piece->kind != PieceKind::Heading) {
        replace({patchOver(piece->value.begin, piece->value.end, value)});
        return;
    }
    if (path.back().isIndex) throw InputError("this item of the list cannot be set as a whole");
    remove(path);
    const KeyPath table = parentOf(path);
    const Node* parent = find(table);
    if (parent == nullptr) {
        set(table, tomlTable({{path.back().key, value}}));
    } else if (parent->kind != Node::Kind::Table) {
        throw InputError(fmt::format("'{}' must be a table", parent->key));
    } else {
        add(table, tomlKey(path.back().key), value);
    }
}

void TomlText::add(const KeyPath& table, const std::string& key, const std::string& value) {
    const std::string pair = key + " = " + value;
    const TomlPiece* holder = pieceAt(table);
    if (holder != nullptr && holder->kind != PieceKind::Heading) {
        addBetweenBrackets(*holder, pair);
        return;
    }
    if (holder != nullptr || table.empty()) {
        const TomlPiece* last = lastIn(holder);
        if (last == nullptr) last = holder;
        replace({last != nullptr ? lineAfter(last->whole.end, indentAt(last->whole.begin) + pair)
                                 : TextPatch{tomlStart(m_text), 0, pair + lineEnd()}});
        return;
    }
    const auto piece = std::find_if(m_pieces.rbegin(), m_pieces.rend(), [&](const TomlPiece& each) {
        return each.kind == PieceKind::Pair && isWithin(each.path, table) &&
               each.keys.front().depth < table.size();
    });
    if (piece != m_pieces.rend()) {
        const auto last = std::ranges::find(piece->keys, table.size() - 1, &TomlPiece::Key::depth);
        const std::string dotted = slice(piece->whole.begin, last->range.end) + "." + pair;
        replace({piece->enclosed
                     ? TextPatch{piece->whole.end, 0, ", " + dotted}
                     : lineAfter(piece->whole.end, indentAt(piece->whole.begin) + dotted)});
        return;
    }
    // So far only the headings of its own tables name it.
    replace({{lineStart(extentOf(table).begin), 0,
              fmt::format("{0}{2}{1}{2}{2}", headingOf(table), pair, lineEnd())}});
}

void TomlText::addBetweenBrackets(const TomlPiece& holder, const std::string& addition) {
    const TomlPiece* last = lastIn(&holder);
    const auto [open, close] = holder.value;
    if (last == nullptr) {
        if (m_text[open] == '{') {
            replace({patchOver(open, close, fmt::format("{{ {} }}", addition))});
        } else if (nextLine(open) < close) {
            replace({lineAfter(open, fmt::format("{}  {},", indentAt(open), addition))});
        } else {
            replace({patchOver(open, close, tomlList({addition}))});
        }
        return;
    }
    const std::size_t following = skipTomlBlanks(m_text, last->whole.end);
    const bool comma = m_text[following] == ',';
    const std::size_t end = comma ? following + 1 : last->whole.end;
    if (!hasLinesToItself(last->whole.begin, end)) {
        replace({{last->whole.end, 0, ", " + addition}});
        return;
    }
    replace({{last->whole.end, 0, comma ? "" : ","},
             lineAfter(end, indentAt(last->whole.begin) + addition + (comma ? "," : ""))});
}

void TomlText::addSection(const KeyPath& path) {
    if (find(path) != nullptr) return;
    const bool enclosed = std::ranges::any_of(m_pieces, [&](const TomlPiece& piece) {
        return isWithin(path, piece.path) &&
               (piece.kind != PieceKind::Heading || piece.path.back().isIndex);
    });
    if (enclosed || m_pieces.empty()) {
        set(path, "{}");
        return;
    }
    const TomlPiece* lastOfRoot = path.size() == 1 ? lastIn(nullptr) : nullptr;
    replace({lineAfter(lastOfRoot != nullptr ? lastOfRoot->whole.end : m_text.size(),
                       lineEnd() + headingOf(path))});
}

void TomlText::append(const KeyPath& list, const std::string& value) {
    const Node* node = find(list);
    if (node == nullptr) {
        set(list, fmt::format("[{1}  {0},{1}]", value, lineEnd()));
    } else if (node->kind != Node::Kind::List) {
        set(list, tomlList({spelling(list), value}));
    } else if (const TomlPiece* holder = pieceAt(list)) {
        addBetweenBrackets(*holder, value);
    } else {
        const std::optional<Node> table = parseTomlValue(value);
        if (!table) throw InputError(value + " is not valid TOML");
        std::string lines = fmt::format("{}[{}]", lineEnd(), headingOf(list));
        for (const Node& member : table->members()) {
            lines += fmt::format("{}{} = {}", lineEnd(), tomlKey(member.key), tomlValue(member));
        }
        replace({lineAfter(extentOf(list).end, lines)});
    }
}

void TomlText::remove(const KeyPath& path) {
    const auto goes = [&](const TomlPiece& piece) {
        return isWithin(piece.path, path) &&
               !(piece.enclosed && isWithin(m_pieces[piece.holder.value()].path, path));
    };
    // Counted first, since the next item of a list takes the place of a removed one.
    for (auto left = std::ranges::count_if(m_pieces, goes); left > 0; --left) {
        removePiece(*std::find_if(m_pieces.rbegin(), m_pieces.rend(), goes));
    }
}

void TomlText::removePiece(const TomlPiece& piece) {
    const auto [begin, end] = piece.whole;
    if (!piece.enclosed) {
        std::size_t from = lineStart(begin);
        if (piece.kind == PieceKind::Heading && from > tomlStart(m_text) &&
            trimmed(slice(lineStart(from - 1), from)).empty()) {
            from = lineStart(from - 1);
        }
        replace({patchOver(from, nextLine(end))});
        return;
    }
    const std::size_t following = skipTomlBlanks(m_text, end);
    const bool comma = m_text[following] == ',';
    const std::size_t before = m_text.find_last_not_of(" \t", begin - 1);
    if (comma && following >= nextLine(end)) {
        replace({patchOver(begin, end), {following, 1}});
    } else if (hasLinesToItself(begin, comma ? following + 1 : end)) {
        replace({patchOver(lineStart(begin), nextLine(end))});
    } else if (comma) {
        replace({patchOver(begin, m_text.find_first_not_of(" \t", following + 1))});
    } else {
        replace({patchOver(m_text[before] == ',' ? before : begin, end)});
    }
}

void TomlText::rename(const KeyPath& path, const std::string& key) {
    if (key == path.back().key) return;
    if (find(parentOf(path) / key) != nullptr) {
        throw InputError(fmt::format("the name '{}' is taken", key));
    }
    std::vector<TextPatch> patches;
    for (const TomlPiece& piece : m_pieces) {
        const auto written = std::ranges::find(piece.keys, path.size() - 1, &TomlPiece::Key::depth);
        if (written != piece.keys.end() && isWithin(piece.path, path)) {
            patches.push_back(patchOver(written->range.begin, written->range.end, tomlKey(key)));
        }
    }
    replace(std::move(patches));
}

void TomlText::swapWithPrevious(const KeyPath& item) {
    if (item.back().index == 0 || find(item) == nullptr) return;
    const KeyPath previous = parentOf(item) / (item.back().index - 1);
    const ByteRange first = extentOf(previous);
    const ByteRange second = extentOf(item);
    replace({patchOver(first.begin, first.end, slice(second.begin, second.end)),
             patchOver(second.begin, second.end, slice(first.begin, first.end))});
}

/// `patches` are in rising order.
void TomlText::replace(std::vector<TextPatch> patches) {
    std::string changed = m_text;
    std::ranges::reverse(patches);
    for (const TextPatch& patch : patches) {
        changed.replace(patch.offset, patch.length, patch.replacement);
    }
    *this = TomlText(std::move(changed));
}

const TomlPiece* TomlText::pieceAt(const KeyPath& path) const {
    const auto found = std::ranges::find(m_pieces, path, &TomlPiece::path);
    return found != m_pieces.end() ? &*found : nullptr;
}

const TomlPiece* TomlText::lastIn(const TomlPiece* holder) const {
    const TomlPiece* last = nullptr;
    for (const TomlPiece& piece : m_pieces) {
        const TomlPiece* its = piece.holder ? &m_pieces[*piece.holder] : nullptr;
        if (its == holder && piece.kind != PieceKind::Heading) last = &piece;
    }
    return last;
}

ByteRange TomlText::extentOf(const KeyPath& path) const {
    ByteRange extent{m_text.size(), 0};
    for (const TomlPiece& piece : m_pieces) {
        if (!isWithin(piece.path, path)) continue;
        extent = {std::min(extent.begin, piece.whole.begin), std::max(extent.end, piece.whole.end)};
    }
    return extent;
}

std::string TomlText::slice(std::size_t begin, std::size_t end) const {
    return m_text.substr(begin, end - begin);
}

std::size_t TomlText::lineStart(std::size_t at) const {
    const std::size_t previous = std::string_view(m_text).substr(0, at).rfind('\n');
    return previous != std::string::npos ? previous + 1 : tomlStart(m_text);
}

std::size_t TomlText::nextLine(std::size_t at) const {
    return std::min(m_text.find('\n', at), m_text.size() - 1) + 1;
}

std::string TomlText::indentAt(std::size_t at) const {
    return slice(lineStart(at), m_text.find_first_not_of(" \t", lineStart(at)));
}

bool TomlText::hasLinesToItself(std::size_t begin, std::size_t end) const {
    return lineStart(begin) + indentAt(begin).size() == begin &&
           skipTomlBlanks(m_text, end) >= nextLine(end);
}

TextPatch TomlText::lineAfter(std::size_t at, const std::string& line) const {
    const std::size_t start = nextLine(at);
    return {start, 0, (m_text[start - 1] == '\n' ? "" : lineEnd()) + line + lineEnd()};
}

std::string TomlText::lineEnd() const {
    return m_text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
}

}  // namespace hone
