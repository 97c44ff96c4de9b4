#pragma once

#include <map>
#include <set>

#include "core/authoring/guessing/token_spans.h"

namespace hone::guessing {

/// A name that stands for a whole number, or that the source expects to be given one.
struct Macro {
    enum class Origin : std::uint8_t {
        Guarded,    ///< a default under #ifndef
        Fixed,      ///< a plain #define, which overrides Hone's
        Undefined,  ///< used, but neither defined nor declared
        Tested,     ///< never defined, though an #ifdef asks about it
    };

    std::string name;
    Origin origin = Origin::Undefined;
    std::int64_t value = 0;
    bool inCondition = false;
    /// Anywhere but in a condition.
    bool inCode = false;
    bool inPragma = false;
    /// What conditions test it against with == or !=.
    std::set<std::int64_t> compared;
    /// The values on both sides of a test with >.
    std::set<std::int64_t> thresholds;
};

/// Looks at every branch of every #if. The result is in order of appearance.
std::vector<Macro> surveyMacros(const std::vector<Tokens>& lines);

/// The code of the branches that hold, with macros expanded. Those in `kept` have these values in
/// conditions, but stay names in the code.
Tokens preprocessKeeping(const std::vector<Tokens>& lines,
                         const std::map<std::string, std::int64_t>& kept, bool isCuda);

}  // namespace hone::guessing
