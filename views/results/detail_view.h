#pragma once

#include <QPlainTextEdit>

#include "views/common/background_job.h"
#include "views/common/shown_run.h"

namespace hone {

/// Everything about the current result: why it failed, its configuration, steps, metrics and log.
class DetailView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit DetailView(ShownRun& shown);

private:
    void refresh();

    ShownRun& m_shown;
    BackgroundJob m_reading;
};

}  // namespace hone
