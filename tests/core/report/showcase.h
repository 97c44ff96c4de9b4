#pragma once

#include "core/base/command.h"
#include "tests/support/environment.h"

namespace hone::test {

/// Markup and a control character, with which every name and log in a Showcase ends.
inline const std::string awkward = "<script>'&\"\x01";
/// The same as a page must have it.
inline const std::string awkwardAsHtml = "&lt;script&gt;&#39;&amp;&quot;\uFFFD";

/// A folder with a.db, which has data for every plot: two runs of 12 correct results and a failure,
/// a profile of the second's winner, a suite run and a timeline. Run 2 takes twice as long.
class Showcase : public TempFolder {
public:
    Showcase();

    /// Runs the real program in the folder, with no display, and these further NAME=VALUE.
    [[nodiscard]] CommandOutput hone(const std::vector<std::string>& words,
                                     const std::vector<std::string>& environment = {}) const;
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;

    std::filesystem::path database = path() / "a.db";
    std::filesystem::path program = binaryFolder() / "hone";
};

/// Reports a skip where hone-gui is not built.
bool canDraw();

}  // namespace hone::test
