#pragma once

#include <array>
#include <cstring>
#include <string>
#include <utility>

#include "core/base/error.h"

namespace hone {

/// Packs a few numbers at a time.
class Packer {
public:
    /// LEB128: seven bits to a byte, the lowest first.
    void number(std::uint64_t number) {
        char* end = m_bytes.data() + m_size;
        for (; number >= 0x80; number >>= 7) *end++ = static_cast<char>(number | 0x80);
        *end++ = static_cast<char>(number);
        m_size = end - m_bytes.data();
    }

    void real(double number) {
        std::memcpy(m_bytes.data() + m_size, &number, sizeof number);
        m_size += sizeof number;
    }

    [[nodiscard]] std::string_view bytes() const { return {m_bytes.data(), m_size}; }

private:
    /// Room for eight.
    std::array<char, 80> m_bytes{};
    std::size_t m_size = 0;
};

inline void packText(std::string& bytes, std::string_view text) {
    Packer size;
    size.number(text.size());
    bytes.append(size.bytes()).append(text);
}

/// Reads those back, and throws InputError rather than read past the end.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : m_rest(bytes) {}

    [[nodiscard]] bool done() const { return m_rest.empty(); }

    std::uint64_t number() {
        std::uint64_t number = 0;
        for (unsigned shift = 0;; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(take(1).front());
            number |= std::uint64_t{byte & 0x7FU} << (shift % 64);
            if (byte < 0x80) return number;
        }
    }

    double real() {
        double number = 0;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }

    std::string_view text() { return take(number()); }

private:
    std::string_view take(std::size_t count) {
        if (count > m_rest.size())
            throw InputError("the database is damaged: some of its packed numbers are missing");
        const std::string_view taken(m_rest.data(), count);
        m_rest.remove_prefix(count);
        return taken;
    }

    std::string_view m_rest;
};

}  // namespace hone
