#pragma once

#include "core/authoring/toml_layout.h"
#include "core/project/document.h"

namespace hone {

struct TextPatch {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string replacement;
};

/// The shortest patch from one text to another that splits no UTF-8 character and no CRLF.
TextPatch patchBetween(std::string_view before, std::string_view after);

/// A TOML text that changes only where it must: comments, order, spacing and line ends stay.
/// Values are given as TOML. A change that makes no sense throws InputError.
class TomlText {
public:
    /// Throws InputError unless it is valid TOML.
    explicit TomlText(std::string text);

    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] const Node* find(const KeyPath& path) const;
    /// A value with the spelling that it has in the text, where it is in one piece.
    [[nodiscard]] std::string spelling(const KeyPath& path) const;

    /// Replaces a value, or adds it, with any tables that lead to it.
    void set(const KeyPath& path, const std::string& value);
    /// Adds an empty table, under a heading of its own where TOML allows one.
    void addSection(const KeyPath& path);
    /// To the end of a list, which is made if it is absent.
    void append(const KeyPath& list, const std::string& value);
    /// A comment at the end of its line goes with it.
    void remove(const KeyPath& path);
    void rename(const KeyPath& path, const std::string& key);
    void swapWithPrevious(const KeyPath& item);

private:
    void replace(std::vector<TextPatch> patches);
    void add(const KeyPath& table, const std::string& key, const std::string& value);
    void addBetweenBrackets(const TomlPiece& holder, const std::string& addition);
    void removePiece(const TomlPiece& piece);

    [[nodiscard]] const TomlPiece* pieceAt(const KeyPath& path) const;
    /// The last one directly in `holder`; null stands for the root.
    [[nodiscard]] const TomlPiece* lastIn(const TomlPiece* holder) const;
    /// From the first to the last piece of a part.
    [[nodiscard]] ByteRange extentOf(const KeyPath& path) const;
    [[nodiscard]] std::string slice(std::size_t begin, std::size_t end) const;
    [[nodiscard]] std::size_t lineStart(std::size_t at) const;
    [[nodiscard]] std::size_t nextLine(std::size_t at) const;
    [[nodiscard]] std::string indentAt(std::size_t at) const;
    [[nodiscard]] bool hasLinesToItself(std::size_t begin, std::size_t end) const;
    [[nodiscard]] TextPatch lineAfter(std::size_t at, const std::string& line) const;
    [[nodiscard]] std::string lineEnd() const;

    std::string m_text;
    Node m_root;
    std::vector<TomlPiece> m_pieces;
};

}  // namespace hone
