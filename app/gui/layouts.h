#pragma once

#include <QStringList>
#include <vector>

namespace hone {

/// Panes that share one place, as tabs. The first is in front.
struct PaneGroup {
    Qt::DockWidgetArea area;
    QStringList panes;
    /// In percent of the window; 0 leaves it to Qt.
    int width = 0;
    int height = 0;
    /// To the right of the group before it, rather than below.
    bool beside = false;
};

/// A ready arrangement. Panes that it doesn't name are closed.
struct Layout {
    QString name;
    bool showsEditor = true;
    std::vector<PaneGroup> groups;
};

/// The first is the default.
const std::vector<Layout>& readyLayouts();

}  // namespace hone
