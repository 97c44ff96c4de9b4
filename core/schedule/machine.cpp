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
        awaitAny(std::array{this}, limit ? std::optional(*limit - waited.elapsed()) : std::nullopt);
    }
}

void Machine::awaitAny(std::span<Machine* const> machines, std::optional<Seconds> limit) {
    Control& control = machines.front()->m_control;
    std::vector interests{pollfd{control.descriptor(), POLLIN, 0}};
    for (Machine* machine : machines)
        interests.push_back(machine->m_supervisor.channel().interest());
    hone::awaitAny(interests, limit);
    if (interests.front().revents != 0) control.acknowledge();
}

}  // namespace hone
