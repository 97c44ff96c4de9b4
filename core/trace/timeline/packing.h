#pragma once

#include <cstring>
#include <string>
#include <utility>

#include "core/base/error.h"

namespace hone {

/// LEB128: seven bits to a byte, the lowest first.
inline void packNumber(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

inline void packReal(std::string& bytes, double number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

inline void packText(std::string& bytes, std::string_view text) {
    packNumber(bytes, text.size());
    bytes += text;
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
            throw InputError("the database is damaged: part of a timeline is missing");
        const std::string_view taken(m_rest.data(), count);
        m_rest.remove_prefix(count);
        return taken;
    }

    std::string_view m_rest;
};

}  // namespace hone
