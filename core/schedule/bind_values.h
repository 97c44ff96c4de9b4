#pragma once

#include "core/project/project.h"

namespace hone {

/// Throws InputError unless it is a whole number that a size can be.
std::uint64_t sizeFrom(const Expression& expression, const Scope& scope);

/// The bytes of a scalar or vector. Throws InputError at `location` where `type` cannot hold it.
std::string scalarBytes(const Value& value, DataType type, const std::string& name,
                        const Location& location);

}  // namespace hone
