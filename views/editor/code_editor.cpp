#include "views/editor/code_editor.h"

#include <Qsci/qscistyle.h>

#include <QDragEnterEvent>
#include <QMimeData>

#include "core/base/files.h"
#include "views/common/theme.h"
#include "views/editor/lexers.h"

namespace hone {
namespace {

/// Above the numbers that the lexers use.
constexpr int problemStyle = 200;
constexpr int warningStyle = 201;

}  // namespace

CodeEditor::CodeEditor(std::filesystem::path file, const std::string& content)
    : m_file(std::move(file)), m_onDisk(content) {
    setAccessibleName(tr("Editor for %1").arg(QString::fromStdString(m_file.filename())));
    setFrameShape(NoFrame);
    setUtf8(true);
    setLexer(makeLexer(m_file, this));
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setBackspaceUnindents(true);
    setBraceMatching(SloppyBraceMatch);
    setCaretLineVisible(true);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, 6);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setAnnotationDisplay(AnnotationBoxed);
    setEolMode(content.find("\r\n") == std::string::npos ? EolUnix : EolWindows);
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitMargin);

    revert();
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    restyle();
}

std::string CodeEditor::content() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

void CodeEditor::save() {
    std::string saved = content();
    writeFile(m_file, saved);
    m_onDisk = std::move(saved);
    setModified(false);
}

bool CodeEditor::noteOnDisk(const std::string& content) {
    return std::exchange(m_onDisk, content) != content;
}

void CodeEditor::revert() {
    const long caret = SendScintilla(SCI_GETCURRENTPOS);
    const int top = firstVisibleLine();
    replaceBytes(0, length(), m_onDisk);
    SendScintilla(SCI_GOTOPOS, caret);
    setFirstVisibleLine(top);
    setModified(false);
}

void CodeEditor::replaceBytes(std::size_t offset, std::size_t count,
                              const std::string& replacement) {
    SendScintilla(SCI_SETTARGETRANGE, offset, static_cast<long>(offset + count));
    SendScintilla(SCI_REPLACETARGET, replacement.size(), replacement.data());
}

void CodeEditor::markProblem(int line, const QString& message, bool isError) {
    const int index = std::clamp(line, 1, lines()) - 1;
    QStringList messages = annotation(index).split('\n', Qt::SkipEmptyParts);
    const bool hasError =
        !messages.empty() && SendScintilla(SCI_ANNOTATIONGETSTYLE, index) == problemStyle;
    if (!messages.contains(message)) messages << message;
    annotate(index, messages.join('\n'), isError || hasError ? problemStyle : warningStyle);
}

void CodeEditor::clearProblems() {
    clearAnnotations();
}

void CodeEditor::changeEvent(QEvent* event) {
    QsciScintilla::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && lexer() != nullptr) restyle();
}

void CodeEditor::dragEnterEvent(QDragEnterEvent* event) {
    // A file is for the window to open, and not text to insert.
    event->mimeData()->hasUrls() ? event->ignore() : QsciScintilla::dragEnterEvent(event);
}

void CodeEditor::restyle() {
    const QColor base = palette().color(QPalette::Base);
    const QColor ink = palette().color(QPalette::Text);
    const QColor alarm = colourOf(Tone::Failed, palette());
    styleLexer(*lexer(), palette());
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, base);
    setCaretForegroundColor(ink);
    setCaretLineBackgroundColor(blend(base, ink, 0.05F));
    setSelectionBackgroundColor(palette().color(QPalette::Highlight));
    resetSelectionForegroundColor();
    setMatchedBraceBackgroundColor(blend(base, ink, 0.18F));
    setMatchedBraceForegroundColor(ink);
    setUnmatchedBraceBackgroundColor(base);
    setUnmatchedBraceForegroundColor(alarm);
    setMarginsFont(codeFont());
    setMarginsBackgroundColor(base);
    setMarginsForegroundColor(palette().color(QPalette::PlaceholderText));
    QsciStyle(problemStyle, {}, alarm, blend(base, alarm, 0.1F), codeFont()).apply(this);
    const QColor caution = blend(base, colourOf(Tone::Best, palette()), 0.18F);
    QsciStyle(warningStyle, {}, ink, caution, codeFont()).apply(this);
    fitMargin();
}

void CodeEditor::fitMargin() {
    setMarginWidth(0, QString::number(std::max(lines(), 100) * 10));
}

}  // namespace hone
