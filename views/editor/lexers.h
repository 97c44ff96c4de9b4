#pragma once

#include <QPalette>
#include <filesystem>

class QObject;
class QsciLexer;

namespace hone {

/// The highlighter for a project file or a kernel, by the file's extension.
QsciLexer* makeLexer(const std::filesystem::path& file, QObject* parent);

/// Gives a lexer from makeLexer() the theme's font and colours.
void styleLexer(QsciLexer& lexer, const QPalette& palette);

}  // namespace hone
