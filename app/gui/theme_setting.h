#pragma once

#include "views/common/theme.h"

namespace hone {

/// The theme that the user chose last; until then, the one nearest to the desktop's.
void applyChosenTheme();
/// Applies it and remembers it.
void chooseTheme(Theme theme);

}  // namespace hone
