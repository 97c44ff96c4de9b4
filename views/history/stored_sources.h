#pragma once

#include <QTabWidget>

#include "views/common/shown_run.h"
#include "views/common/when_seen.h"

namespace hone {

/// The project and the sources that the shown run stored, to read. It stands in for the editor when
/// a database is opened alone.
class StoredSources : public QTabWidget {
    Q_OBJECT

public:
    explicit StoredSources(ShownRun& shown);

private:
    void load();

    ShownRun& m_shown;
    WhenSeen m_whenSeen;
    BackgroundJob m_loading;
};

}  // namespace hone
