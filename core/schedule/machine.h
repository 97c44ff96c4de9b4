#pragma once

#include "core/remote/connection.h"

namespace hone {

/// The supervisor is gone, or the link to it.
class MachineLost : public Error {
    using Error::Error;
};

/// A client's end of a supervisor.
class Machine {
public:
    /// See DeviceName::place.
    explicit Machine(Control& control, std::string place = "");

    void send(const Message& message) { channel().send(message); }
    /// Nothing after `limit`, or when the pause has changed. Throws the other side's failures.
    std::optional<Message> receive(std::optional<Seconds> limit);
    /// Returns when any of them may have a message, or `limit` has passed.
    static void awaitAny(std::span<Machine* const> machines, std::optional<Seconds> limit);
    [[nodiscard]] bool paused() const { return m_paused; }
    [[nodiscard]] bool isRemote() const { return m_remote.has_value(); }

    /// Both take and give names with the place in front.
    DeviceInfo open(OpenDevice request);
    Inventory inventory();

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
    Channel& channel() { return m_remote ? m_remote->channel() : m_local->channel(); }

    Control& m_control;
    std::string m_place;
    std::optional<Subprocess> m_local;
    std::optional<Connection> m_remote;
    bool m_paused = false;
};

}  // namespace hone
