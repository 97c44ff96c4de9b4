#pragma once

#include <QWidget>

#include "views/common/shown_run.h"

namespace hone {

/// The results table below the filter, which applies to every view.
class ResultsPane : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPane(ShownRun& shown);
};

}  // namespace hone
