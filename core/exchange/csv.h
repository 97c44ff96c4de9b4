#pragma once

#include "core/base/error.h"
#include "core/space/parameter.h"

namespace hone {

/// Quoted where need be. Text that a spreadsheet would run as a formula gets a ' in front.
std::string csvText(std::string_view text);
std::string csvValue(const Value& value);
/// Nothing for NaN.
std::string csvNumber(double number);

/// A header of the parameters' names, and a row of values; neither ends its line.
std::string csvHeader(std::span<const Parameter> parameters);
std::string csvRow(std::span<const Parameter> parameters, const Configuration& configuration);

/// The position of the value that a person means by `text`, in any locale's spelling of numbers.
/// Throws InputError where that is none, or either of two.
std::uint32_t findValue(const Parameter& parameter, std::string_view text,
                        const Location& location);

/// Reads a table with a column for each parameter that has a choice; other columns are ignored.
std::vector<Configuration> readConfigurations(std::string_view text,
                                              std::span<const Parameter> parameters,
                                              const std::string& file);

}  // namespace hone
