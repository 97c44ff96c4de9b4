#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace hone {

/// A place in a user's file. Lines count from 1; 0 means the file as a whole.
struct Location {
    std::string file;
    int line = 0;

    /// "file:line: ", "file: " or nothing.
    [[nodiscard]] std::string prefix() const;
};

/// The work failed (exit status 1). The text is a sentence for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The user's input is at fault (exit status 2). what() is "file:line: cause".
class InputError : public Error {
public:
    explicit InputError(const std::string& cause) : InputError({}, cause) {}
    InputError(Location location, const std::string& cause);

    [[nodiscard]] const Location& location() const { return m_location; }
    [[nodiscard]] const std::string& cause() const { return m_cause; }

private:
    Location m_location;
    std::string m_cause;
};

/// `action`, followed by the text of errno.
Error systemError(std::string_view action);

}  // namespace hone
