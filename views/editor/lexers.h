#pragma once

#include <QPalette>
#include <filesystem>

class QObject;
class QsciLexer;

namespace hone {

/// The highlighter for a project file, a source or a generator's script, by the file's extension.
QsciLexer* makeLexer(const std::filesystem::path& file, QObject* parent);

/// Gives a lexer from makeLexer() the theme's font and colours.
void styleLexer(QsciLexer& lexer, const QPalette& palette);

}  // namespace hone
