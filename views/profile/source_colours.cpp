#include "views/profile/source_colours.h"

#include <Qsci/qscilexer.h>

#include "views/editor/code_editor.h"

namespace hone {

CostTable::Colouring colouringOf(const SourceFile& source) {
    // It is never shown, and only lends its lexer.
    const auto editor = std::make_shared<CodeEditor>(source.path, source.content);
    editor->recolor();
    return [editor](std::size_t line) {
        QList<QTextLayout::FormatRange> ranges;
        const auto number = static_cast<unsigned long>(line);
        long byte = editor->SendScintilla(CodeEditor::SCI_POSITIONFROMLINE, number);
        const long end = editor->SendScintilla(CodeEditor::SCI_GETLINEENDPOSITION, number);
        int letter = 0;
        while (byte >= 0 && byte < end) {
            const long style = editor->SendScintilla(CodeEditor::SCI_GETSTYLEAT, byte);
            const long first = byte;
            while (byte < end && editor->SendScintilla(CodeEditor::SCI_GETSTYLEAT, byte) == style)
                ++byte;
            QTextLayout::FormatRange range{
                letter,
                static_cast<int>(
                    editor->text(static_cast<int>(first), static_cast<int>(byte)).size()),
                {}};
            range.format.setForeground(editor->lexer()->color(static_cast<int>(style)));
            ranges << range;
            letter += range.length;
        }
        return ranges;
    };
}

}  // namespace hone
