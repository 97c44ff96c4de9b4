#include "core/supervise/channel.h"

#include <fmt/core.h>
#include <sys/socket.h>

#include <algorithm>
#include <cmath>

namespace hone {

Channel::Channel(Descriptor socket) : m_socket(std::move(socket)) {
    send(Greeting{std::string(protocolName)});
}

void Channel::send(const Message& message) {
    std::string frame = encode(message);
    const std::uint64_t length = frame.size();
    frame.insert(0, reinterpret_cast<const char*>(&length), sizeof length);
    m_outgoing.push_back(std::move(frame));
    writeSome();
}

pollfd Channel::interest() const {
    return {m_socket.get(), static_cast<short>(POLLIN | (m_outgoing.empty() ? 0 : POLLOUT)), 0};
}

void Channel::writeSome() {
    while (!m_outgoing.empty()) {
        const std::string_view rest = std::string_view(m_outgoing.front()).substr(m_written);
        const ssize_t sent =
            ::send(m_socket.get(), rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0 && (errno == EAGAIN || errno == EINTR)) return;
        // To an end that is gone nothing is sent; reading will find it closed.
        m_written += sent < 0 ? rest.size() : sent;
        if (m_written < m_outgoing.front().size()) continue;
        m_outgoing.pop_front();
        m_written = 0;
    }
}

void Channel::readSome() {
    m_incoming.erase(0, std::exchange(m_taken, 0));
    std::array<char, 1 << 16> piece;
    ssize_t got = 0;
    for (int pieces = 0; pieces < 16; ++pieces) {
        got = recv(m_socket.get(), piece.data(), piece.size(), MSG_DONTWAIT);
        if (got <= 0) break;
        m_incoming.append(piece.data(), got);
    }
    m_closed = got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR);
}

std::optional<Message> Channel::takeFrame() {
    const std::string_view rest = std::string_view(m_incoming).substr(m_taken);
    std::uint64_t length = 0;
    if (rest.copy(reinterpret_cast<char*>(&length), sizeof length) < sizeof length ||
        rest.size() - sizeof length < length) {
        return {};
    }
    m_taken += sizeof length + length;
    Message message = decode(rest.substr(sizeof length, length));
    if (std::exchange(m_greeted, true)) return message;
    const auto* greeting = std::get_if<Greeting>(&message);
    if (greeting == nullptr || greeting->protocol != protocolName) {
        throw Error(
            fmt::format("the other end is a different version of Hone; this is {}", protocolName));
    }
    return takeFrame();
}

std::optional<Message> Channel::receive() {
    writeSome();
    if (auto message = takeFrame()) return message;
    readSome();
    return takeFrame();
}

std::optional<Message> Channel::awaitMessage() {
    while (true) {
        if (auto message = receive(); message || m_closed) return message;
        std::array interests{interest()};
        awaitAny(interests, {});
    }
}

void Channel::awaitSent() {
    while (writeSome(), !m_outgoing.empty()) {
        std::array interests{pollfd{m_socket.get(), POLLOUT, 0}};
        awaitAny(interests, {});
    }
}

void awaitAny(std::span<pollfd> interests, std::optional<Seconds> limit) {
    const double milliseconds = limit ? std::clamp(std::ceil(limit->count() * 1e3), 0.0, 1e9) : -1;
    poll(interests.data(), interests.size(), static_cast<int>(milliseconds));
}

}  // namespace hone
