#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"

namespace hone {

/// A line as the C preprocessor sees it: continuations and block comments don't end it.
struct SourceLine {
    /// As written, with \n for each line end, the last one included.
    std::string text;
    /// Of its first line in the file, and of the line after its last.
    int number = 0;
    int nextNumber = 0;
    /// It holds only comments and white space.
    bool blank = true;
    /// Of a directive: its name, such as "include", and what follows, without comments.
    std::string directive;
    std::string operand;
};

/// Drops a byte-order mark. Throws InputError, in `file`, for a comment that is never closed or too
/// many lines.
std::vector<SourceLine> splitSourceLines(std::string_view content, const std::string& file);

/// Of a Fortran file, by its name.
bool isFixedForm(std::string_view file);

/// The name in the #line that starts a Source's text.
std::string_view mainFileOf(std::string_view source);

/// The letters, digits and underscores at the start of `text`.
std::string_view leadingWord(std::string_view text);

}  // namespace hone
