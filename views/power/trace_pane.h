#pragma once

#include <QWidget>

#include "views/common/shown_run.h"
#include "views/common/when_seen.h"

namespace hone {

class KeptChoice;
class TraceTimelineView;

/// The kernels and copies of the shown run, or of a timeline that was imported into its database.
class TracePane : public QWidget {
    Q_OBJECT

public:
    explicit TracePane(ShownRun& shown);

    void showImport(std::int64_t timeline);

private:
    void list();
    void showChosen();

    ShownRun& m_shown;
    KeptChoice* m_choice;
    TraceTimelineView* m_view;
    /// The key of the entry to show until the user picks another.
    std::string m_wanted;
    WhenSeen m_whenSeen;
    BackgroundJob m_listing;
};

}  // namespace hone
