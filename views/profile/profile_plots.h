#pragma once

#include "views/profile/shown_profile.h"

class QWidget;

namespace hone {

/// Totals by stall reason, or by the parts of a wave's life.
QWidget* makeReasonsView(ShownProfile& shown);
/// Totals by class of instruction.
QWidget* makeClassesView(ShownProfile& shown);
/// A thread trace's waves and occupancy over time. A click goes to the instruction.
QWidget* makeWavesView(ShownProfile& shown);

}  // namespace hone
