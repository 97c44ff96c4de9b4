#include "core/data/npy.h"

#include <rapidcheck.h>

#include <catch2/catch.hpp>

using namespace hone;
using namespace std::string_literals;

namespace {

std::string npyFile(const std::string& header, const std::string& data) {
    return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

}  // namespace

TEST_CASE("an array survives being written and read") {
    CHECK(rc::check([](const std::vector<std::int16_t>& numbers) {
        const NpyArray array{ScalarType::Int16,
                             {1, numbers.size()},
                             {reinterpret_cast<const char*>(numbers.data()), 2 * numbers.size()}};
        const std::string file = formatNpy(array);
        RC_ASSERT((file.size() - array.bytes.size()) % 64 == 0U);
        const NpyArray read = parseNpy(file, {});
        RC_ASSERT(read.type == array.type);
        RC_ASSERT(read.shape == array.shape);
        RC_ASSERT(read.bytes == array.bytes);
    }));
}

TEST_CASE("Fortran order and big-endian numbers are put right") {
    const NpyArray array =
        parseNpy(npyFile("{'descr': '>u2', 'fortran_order': True, 'shape': (2, 3), }\n",
                         "\0\1\0\4\0\2\0\5\0\3\0\6"s),
                 {});
    CHECK(array.shape == std::vector<std::size_t>{2, 3});
    CHECK(array.bytes == "\1\0\2\0\3\0\4\0\5\0\6\0"s);
}

TEST_CASE("a complex number is two floats") {
    const NpyArray array = parseNpy(
        npyFile("{'descr': '<c8', 'fortran_order': False, 'shape': (), }\n", "12345678"), {});
    CHECK(array.type == ScalarType::Float32);
    CHECK(array.shape == std::vector<std::size_t>{2});
}

TEST_CASE("bfloat16 is written as float32") {
    const NpyArray array = parseNpy(formatNpy({ScalarType::BFloat16, {1}, "\xC0\x3F"}), {});
    CHECK(array.type == ScalarType::Float32);
    CHECK(array.bytes == "\0\0\xC0\x3F"s);
}

TEST_CASE("a damaged .npy file is refused") {
    const std::string file = formatNpy({ScalarType::UInt8, {3}, "abc"});
    for (std::size_t length = 0; length < file.size(); ++length) {
        CHECK_THROWS_AS(parseNpy(file.substr(0, length), {}), InputError);
    }
    for (const char* header :
         {"{'descr': '|O', 'fortran_order': False, 'shape': (1,)}",
          "{'descr': [('a', '<f4')], 'fortran_order': False, 'shape': (1,)}",
          "{'descr': '|u1', 'fortran_order': False, 'shape': (-1,)}",
          "{'descr': '|u1', 'fortran_order': False, 'shape': (4294967296, 4294967296)}",
          "{'descr': '|u1'}"}) {
        CHECK_THROWS_AS(parseNpy(npyFile(header, ""), {}), InputError);
    }
}
