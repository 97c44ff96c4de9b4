#include "core/schedule/machine.h"

#include "core/base/stopwatch.h"

namespace hone {

std::optional<Message> Machine::receive(std::optional<Seconds> limit) {
    const Stopwatch waited;
    Channel& channel = m_supervisor.channel();
    while (true) {
        if (m_control.stopped()) throw Stopped();
        if (m_control.paused() != m_paused) {
            m_paused = !m_paused;
            send(Pause{m_paused});
            return {};
        }
        if (std::optional<Message> message = channel.receive()) {
            if (const auto* failure = std::get_if<Failure>(&*message)) failure->raise();
            return message;
        }
        if (channel.closed()) throw Error("Hone's supervisor process ended unexpectedly");
        if (limit && waited.elapsed() >= *limit) return {};
        std::array interests{channel.interest(), pollfd{m_control.descriptor(), POLLIN, 0}};
        awaitAny(interests, limit ? std::optional(*limit - waited.elapsed()) : std::nullopt);
        if (interests[1].revents != 0) m_control.acknowledge();
    }
}

}  // namespace hone
