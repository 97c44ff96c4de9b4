#pragma once

#include <poll.h>

#include <deque>

#include "core/base/descriptor.h"
#include "core/supervise/messages.h"

namespace hone {

/// Messages over a socket, each with its length in front. Only the `await` calls block, so two
/// ends that both send much cannot deadlock.
class Channel {
public:
    /// Greets the other end.
    explicit Channel(Descriptor socket);

    void send(const Message& message);
    /// What poll() should wait for.
    [[nodiscard]] pollfd interest() const;
    /// Moves what bytes it can, and returns the next whole message. Throws Error if the other end
    /// speaks another protocol.
    std::optional<Message> receive();
    /// The other end is gone. Messages that it sent first can still be received.
    [[nodiscard]] bool closed() const { return m_closed; }

    /// Nothing once the channel is closed.
    std::optional<Message> awaitMessage();
    void awaitSent();

private:
    void writeSome();
    void readSome();
    std::optional<Message> takeFrame();

    Descriptor m_socket;
    std::deque<std::string> m_outgoing;
    std::size_t m_written = 0;
    std::string m_incoming;
    std::size_t m_taken = 0;
    bool m_greeted = false;
    bool m_closed = false;
};

/// Waits until one of them is ready or `limit` has passed.
void awaitAny(std::span<pollfd> interests, std::optional<Seconds> limit);

}  // namespace hone
