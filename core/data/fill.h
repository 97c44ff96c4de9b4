#pragma once

#include <cstdint>

#include "core/base/hash.h"
#include "core/data/types.h"
#include "core/expr/arrays.h"

namespace hone {

/// A recipe for the content of a buffer.
struct Fill {
    enum class Kind : std::uint8_t {
        None,
        Formula,   ///< `first`, for each index i; a constant is the simplest one
        Uniform,   ///< in [first, second)
        Normal,    ///< mean `first`, deviation `second`
        Integers,  ///< whole numbers in [first, second)
        File,      ///< the entry `file` of Kernel::dataFiles
        CRandom,   ///< rand() / RAND_MAX of the GNU C library, after srand(first)

    };

    Kind kind = Kind::None;
    Expression first;
    Expression second;
    std::uint64_t seed = 0;
    bool sorted = false;
    Hash file;
    Location location;
};

/// Writes `count` scalars to `out`, on all cores. The result depends only on the arguments.
/// `fileContent` is for Kind::File, and must hold exactly `count` scalars. A formula may read
/// `arrays`. Throws InputError.
void generate(const Fill& fill, const Scope& scope, std::string_view fileContent, ScalarType type,
              std::size_t count, void* out, const Arrays& arrays = {});

}  // namespace hone
