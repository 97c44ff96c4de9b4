#pragma once

#include "core/schedule/control.h"
#include "core/supervise/process.h"

namespace hone {

/// A client's end of a supervisor.
class Machine {
public:
    explicit Machine(Control& control) : m_control(control) {}

    void send(const Message& message) { m_supervisor.channel().send(message); }
    /// Nothing after `limit`, or when the pause has changed. Throws the other side's failures.
    std::optional<Message> receive(std::optional<Seconds> limit);
    /// Returns when any of them may have a message, or `limit` has passed.
    static void awaitAny(std::span<Machine* const> machines, std::optional<Seconds> limit);
    [[nodiscard]] bool paused() const { return m_paused; }

    /// Sends a request, with nothing else under way, and waits for its answer.
    template <class Answer>
    Answer ask(const Message& request) {
        send(request);
        while (true) {
            if (std::optional<Message> message = receive({}))
                return std::get<Answer>(std::move(*message));
        }
    }

private:
    Control& m_control;
    Subprocess m_supervisor{supervisorRole};
    bool m_paused = false;
};

}  // namespace hone
