#include "core/data/npy.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "core/base/text.h"

namespace hone {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr char nativeOrder = std::endian::native == std::endian::little ? '<' : '>';
constexpr char foreignOrder = nativeOrder == '<' ? '>' : '<';

struct TypeCode {
    std::string_view code;
    ScalarType type;
    /// A complex number is read as a last axis of two floats.
    std::size_t parts = 1;
};

constexpr std::array<TypeCode, 14> typeCodes{{{"b1", ScalarType::Bool},
                                              {"i1", ScalarType::Int8},
                                              {"i2", ScalarType::Int16},
                                              {"i4", ScalarType::Int32},
                                              {"i8", ScalarType::Int64},
                                              {"u1", ScalarType::UInt8},
                                              {"u2", ScalarType::UInt16},
                                              {"u4", ScalarType::UInt32},
                                              {"u8", ScalarType::UInt64},
                                              {"f2", ScalarType::Float16},
                                              {"f4", ScalarType::Float32},
                                              {"f8", ScalarType::Float64},
                                              {"c8", ScalarType::Float32, 2},
                                              {"c16", ScalarType::Float64, 2}}};

class NpyReader {
public:
    NpyReader(std::string_view content, Location location)
        : m_rest(content), m_location(std::move(location)) {}

    NpyArray read() {
        readHeader();
        const std::string_view description = enclosed("descr", "'\"", "'\"");
        if (description.empty()) fail("it names no type");
        const auto* code = std::ranges::find(typeCodes, description.substr(1), &TypeCode::code);
        if (code == typeCodes.end())
            fail(fmt::format("its type '{}' is not one of Hone's; convert it with astype()",
                             description));

        NpyArray array{.type = code->type, .shape = shape()};
        const std::size_t scalarSize = sizeOf(array.type);
        requireLength(array.shape, scalarSize * code->parts);
        array.bytes = field("fortran_order").starts_with("True")
                          ? inRowOrder(array.shape, scalarSize * code->parts)
                          : std::string(m_rest);
        if (description.front() == foreignOrder) {
            for (std::size_t at = 0; at < array.bytes.size(); at += scalarSize) {
                std::reverse(&array.bytes[at], &array.bytes[at] + scalarSize);
            }
        }
        if (code->parts > 1) array.shape.push_back(code->parts);
        return array;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError(m_location, fmt::format("cannot read the .npy file: {}", cause));
    }

    std::string_view take(std::size_t length) {
        if (m_rest.size() < length) fail("it ends within its header");
        const std::string_view taken = m_rest.substr(0, length);
        m_rest.remove_prefix(length);
        return taken;
    }

    void readHeader() {
        if (!isNpy(m_rest)) fail("it was not written by numpy.save");
        take(magic.size());
        const int version = static_cast<unsigned char>(take(2).front());
        if (version < 1 || version > 3) fail(fmt::format("its version, {}, is unknown", version));
        std::size_t length = 0;
        for (int byte = 0; byte < (version == 1 ? 2 : 4); ++byte) {
            length |= std::size_t{static_cast<unsigned char>(take(1).front())} << (8 * byte);
        }
        m_header = take(length);
    }

    /// The header, a Python dictionary, from the value of `key` on.
    [[nodiscard]] std::string_view field(std::string_view key) const {
        const std::size_t colon = m_header.find(':', m_header.find(key));
        if (colon == std::string_view::npos) fail(fmt::format("its header lacks '{}'", key));
        return trimmed(m_header.substr(colon + 1));
    }

    [[nodiscard]] std::string_view enclosed(std::string_view key, std::string_view openers,
                                            std::string_view closers) const {
        const std::string_view value = field(key);
        const std::size_t end = value.find_first_of(closers, 1);
        if (value.find_first_of(openers) != 0 || end == std::string_view::npos) {
            fail(fmt::format("its '{}' is not that of a plain array of numbers", key));
        }
        return value.substr(1, end - 1);
    }

    [[nodiscard]] std::vector<std::size_t> shape() const {
        constexpr std::size_t mostAxes = 64;  // as in NumPy
        std::vector<std::size_t> extents;
        for (const std::string_view part : split(enclosed("shape", "(", ")"), ',')) {
            const std::string_view digits = trimmed(part);
            if (digits.empty()) continue;
            if (extents.size() == mostAxes) fail(fmt::format("it has more than {} axes", mostAxes));
            if (std::from_chars(digits.begin(), digits.end(), extents.emplace_back()).ec !=
                std::errc()) {
                fail(fmt::format("'{}' in its shape is no length", digits));
            }
        }
        return extents;
    }

    void requireLength(const std::vector<std::size_t>& extents, std::size_t itemSize) const {
        std::size_t length = itemSize;
        for (const std::size_t extent : extents) {
            if (__builtin_mul_overflow(length, extent, &length)) fail("its shape is too large");
        }
        if (length != m_rest.size()) {
            fail(fmt::format("its shape needs {} bytes, but it has {}", length, m_rest.size()));
        }
    }

    /// The data, whose first axis varies fastest, with the last one varying fastest instead.
    [[nodiscard]] std::string inRowOrder(const std::vector<std::size_t>& extents,
                                         std::size_t itemSize) const {
        std::string rows(m_rest.size(), '\0');
        for (std::size_t item = 0; item * itemSize < m_rest.size(); ++item) {
            std::size_t remaining = item;
            std::size_t position = 0;
            for (const std::size_t extent : extents) {
                position = position * extent + remaining % extent;
                remaining /= extent;
            }
            m_rest.copy(&rows[position * itemSize], itemSize, item * itemSize);
        }
        return rows;
    }

    std::string_view m_rest;
    std::string_view m_header;
    Location m_location;
};

NpyArray asFloat32(const NpyArray& array) {
    const std::size_t count = array.bytes.size() / sizeOf(array.type);
    NpyArray wide{ScalarType::Float32, array.shape, std::string(count * sizeof(float), '\0')};
    convertScalars({array.type, array.bytes.data(), count}, wide.type, wide.bytes.data());
    return wide;
}

}  // namespace

bool isNpy(std::string_view content) {
    return content.starts_with(magic);
}

NpyArray parseNpy(std::string_view content, const Location& location) {
    return NpyReader(content, location).read();
}

std::string formatNpy(const NpyArray& array) {
    // NumPy has no bfloat16, and float32 holds each of its values exactly.
    if (array.type == ScalarType::BFloat16 || (isFloat(array.type) && sizeOf(array.type) == 1))
        return formatNpy(asFloat32(array));

    std::string extents;
    for (const std::size_t extent : array.shape) extents += fmt::format("{},", extent);
    std::string header =
        fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}), }}", nativeOrder,
                    std::ranges::find(typeCodes, array.type, &TypeCode::type)->code, extents);
    constexpr std::size_t alignment = 64;
    constexpr std::size_t preamble = magic.size() + 4;
    header.append(alignment - 1 - (preamble + header.size()) % alignment, ' ') += '\n';

    std::string content(magic);
    content += {1, 0, static_cast<char>(header.size()), static_cast<char>(header.size() >> 8)};
    content += header;
    content += array.bytes;
    return content;
}

}  // namespace hone
