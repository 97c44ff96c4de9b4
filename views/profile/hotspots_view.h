#pragma once

#include <QTabWidget>

#include "views/profile/shown_profile.h"

namespace hone {

/// The lines and the instructions that cost most, and the lines that changed most from the
/// baseline. Choosing one goes there.
class HotspotsView : public QTabWidget {
    Q_OBJECT

public:
    explicit HotspotsView(ShownProfile& shown);
};

}  // namespace hone
