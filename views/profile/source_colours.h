#pragma once

#include "core/project/source_file.h"
#include "views/profile/cost_table.h"

namespace hone {

/// Colours a file's lines as the editor would, in the theme of the moment.
CostTable::Colouring colouringOf(const SourceFile& source);

}  // namespace hone
