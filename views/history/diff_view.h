#pragma once

#include <QPlainTextEdit>

#include "views/common/shown_run.h"

namespace hone {

/// How the shown run's project and sources differ from the baseline's.
class DiffView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit DiffView(ShownRun& shown);

private:
    void refresh();

    ShownRun& m_shown;
    BackgroundJob m_comparing;
};

}  // namespace hone
