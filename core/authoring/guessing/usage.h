#pragma once

#include <set>

#include "core/authoring/guessing/declarations.h"
#include "core/authoring/guessing/polynomial.h"

namespace hone::guessing {

/// The symbols of a trace that are no names of the source.
namespace traced {
/// Each is followed by an axis, "0" to "2": a block's position and a thread's in it, the threads of
/// a block and the blocks of the grid.
inline const std::string group = "%group";
inline const std::string local = "%local";
inline const std::string block = "%block";
inline const std::string grid = "%grid";
/// Runs from 0 to 1, so a loop's counter is its last value times this.
inline const std::string sweep = "%sweep";
/// A factor of what an index falls short by, provided that divisions and steps come out even.
inline const std::string rounding = "%rounding";
/// Each is followed by a buffer's name: its address, and an integer read from it.
inline const std::string address = "@";
inline const std::string loaded = "#";
/// Cooperative groups: the block, the grid, and a tile, which is a factor beside its size.
inline const std::string blockGroup = "{block}";
inline const std::string gridGroup = "{grid}";
inline const std::string tileGroup = "{tile}";
}  // namespace traced

/// What a kernel does with its indices, as far as one pass over its code can tell.
struct Usage {
    struct Access {
        std::string buffer;
        Polynomial index;
        bool reads = true;
        bool writes = false;
        bool atomic = false;
    };
    struct Bounded {
        Polynomial value;
        Polynomial bound;
    };

    std::vector<Access> accesses;
    /// Both sides of each <, <=, > and >=, in both orders.
    std::vector<Bounded> comparisons;
    /// Indices of the kernel's own arrays, with their extents.
    std::vector<Bounded> arrayIndices;
    /// The first value and the bound of each loop that counts up.
    std::vector<Bounded> loops;
    /// How often the body of each loop runs in one thread.
    std::vector<Polynomial> trips;
    /// Of each division of one term or a thread's position, and of a loop's length by its step.
    std::vector<Term> quotients;
    /// Every value assigned, and every index.
    std::vector<Polynomial> values;
    /// The names of the source that it met, and the traced symbols.
    std::set<std::string> names;
    /// The element type of an `extern __shared__` array.
    std::optional<std::string> dynamicShared;
};

struct TraceInput {
    /// What the kernel's arguments and the source's macros stand for.
    std::map<std::string, Polynomial> known;
    std::set<std::string> integerBuffers;
};

/// Follows calls to the source's own functions.
Usage traceUsage(const Declarations& declared, TokenSpan body, const TraceInput& input);
/// The value of `expression` after the statements `before`.
Polynomial traceValue(const Declarations& declared, TokenSpan expression, const TraceInput& input,
                      TokenSpan before = {});

}  // namespace hone::guessing
