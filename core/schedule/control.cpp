#include "core/schedule/control.h"

#include <sys/eventfd.h>

#include "core/base/error.h"

namespace hone {

Control::Control() : m_event(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (!m_event.valid()) throw systemError("cannot make an event");
}

void Control::stop() {
    m_stopped = true;
    eventfd_write(m_event.get(), 1);
}

void Control::setPaused(bool paused) {
    m_paused = paused;
    eventfd_write(m_event.get(), 1);
}

void Control::acknowledge() {
    eventfd_t count = 0;
    eventfd_read(m_event.get(), &count);
    if (m_stopped) eventfd_write(m_event.get(), 1);
}

}  // namespace hone
