#include "views/common/when_seen.h"

#include <QEvent>
#include <QWidget>

namespace hone {

WhenSeen::WhenSeen(QWidget& widget, std::function<void()> work)
    : m_widget(widget), m_work(std::move(work)) {
    widget.installEventFilter(this);
}

void WhenSeen::request() {
    // A dock behind another's tab still counts as visible: Qt only moves it out of sight.
    m_owed = m_widget.visibleRegion().isEmpty();
    if (!m_owed) m_work();
}

bool WhenSeen::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Paint && std::exchange(m_owed, false)) m_work();
    return false;
}

}  // namespace hone
