#pragma once

#include <functional>

#include "core/share/labels.h"

class QWidget;

namespace hone {

/// Lets the user edit a run's label and notes. `use` gets only what was changed.
void askAboutLabel(QWidget* parent, const std::string& label, const std::string& notes,
                   const std::string& gitCommit,
                   const std::function<void(const Relabelling&)>& use);

}  // namespace hone
