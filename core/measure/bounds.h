#pragma once

#include "core/project/project.h"

namespace hone {

/// The allowed difference from an expected value e is relative * |e| + absolute.
struct Allowance {
    double relative = 0;
    double absolute = 0;

    [[nodiscard]] double at(double expected) const;
};

double defaultRelative(ScalarType type);

/// For single elements: unset parts follow from the type and the typical size of `expected`.
/// Elements where `mask` is 0 are not looked at.
Allowance elementAllowance(const Tolerance& tolerance, const ArrayView& expected,
                           const std::uint8_t* mask);

/// For a total over `terms`. It is tighter, so that one missing term among thousands shows.
Allowance totalAllowance(const Tolerance& tolerance, const ArrayView& terms);

/// Turns expected values into ranges that a device can test without knowing their type: an element
/// passes if orderedBits(element) - low <= span, in unsigned arithmetic of the element's width.
/// orderedBits maps floats to integers in their order; ranges wrap round, so that one can hold all
/// NaNs. Where `mask` is 0, only the very bits of `expected` pass.
void makeBounds(const ArrayView& expected, const std::uint8_t* mask, const Allowance& allowance,
                void* low, void* span);

/// Such a range, as text.
std::string describeBounds(ScalarType type, std::uint64_t low, std::uint64_t span);
/// A scalar as text, from its bits.
std::string describeScalar(ScalarType type, std::uint64_t bits);

}  // namespace hone
