#pragma once

#include "core/analysis/dataset.h"

namespace hone {

/// The winner of the run's final round, or else its best result so far, whatever the filter.
std::optional<Row> winnerOf(const std::filesystem::path& database, const ResultTable& table);

/// A result's parameters as #define lines.
std::string formatDefines(const ResultTable& table, Row row);

}  // namespace hone
