#pragma once

#include <QTreeWidget>

namespace hone {

/// Lines of one height, with no branches and no frame.
inline void makeFlat(QTreeWidget& list) {
    list.setRootIsDecorated(false);
    list.setUniformRowHeights(true);
    list.setFrameShape(QFrame::NoFrame);
}

/// Adds or removes lines at the end. Reusing the rest keeps a list's place as it is refreshed.
inline void setLineCount(QTreeWidget& list, int lines) {
    while (list.topLevelItemCount() > lines) delete list.topLevelItem(lines);
    while (list.topLevelItemCount() < lines) list.addTopLevelItem(new QTreeWidgetItem);
}

}  // namespace hone
