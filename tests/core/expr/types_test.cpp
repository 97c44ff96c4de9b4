#include "core/data/types.h"

#include <catch2/catch.hpp>
#include <cmath>

using namespace hone;

namespace {

std::uint16_t narrow(double value, ScalarType type) {
    std::uint16_t bits = 0;
    storeScalars(&value, 1, type, &bits);
    return bits;
}

double widen(std::uint16_t bits, ScalarType type) {
    double value = 0;
    loadScalars({type, &bits, 1}, 0, 1, &value);
    return value;
}

}  // namespace

TEST_CASE("16-bit floats have their standard encodings") {
    CHECK(widen(0x3C00, ScalarType::Float16) == 1);
    CHECK(widen(0xFBFF, ScalarType::Float16) == -65504);
    CHECK(widen(0x0001, ScalarType::Float16) == 0x1p-24);
    CHECK(widen(0x4049, ScalarType::BFloat16) == 3.140625);
    CHECK(widen(0x0001, ScalarType::BFloat16) == 0x1p-133);
    CHECK(narrow(65519.99, ScalarType::Float16) == 0x7BFF);
    CHECK(narrow(65520, ScalarType::Float16) == 0x7C00);
    CHECK(narrow(-1e300, ScalarType::BFloat16) == 0xFF80);
    CHECK(narrow(-0.0, ScalarType::Float16) == 0x8000);
    CHECK(std::isnan(widen(narrow(std::nan(""), ScalarType::Float16), ScalarType::Float16)));
}

TEST_CASE("8-bit floats have their standard encodings, and saturate") {
    CHECK(widen(0x7E, ScalarType::Float8E4M3) == 448);
    CHECK(widen(0x01, ScalarType::Float8E4M3) == 0x1p-9);
    CHECK(std::isnan(widen(0xFF, ScalarType::Float8E4M3)));
    CHECK(narrow(-1e9, ScalarType::Float8E4M3) == 0xFE);
    CHECK(widen(0x7B, ScalarType::Float8E5M2) == 57344);
    CHECK(widen(0x7C, ScalarType::Float8E5M2) == INFINITY);
    CHECK(narrow(INFINITY, ScalarType::Float8E5M2) == 0x7B);
}

TEST_CASE("narrow floats round to nearest even around every midpoint") {
    const ScalarType type = GENERATE(ScalarType::Float16, ScalarType::BFloat16,
                                     ScalarType::Float8E4M3, ScalarType::Float8E5M2);
    int wrong = 0;
    for (std::uint16_t bits = 0; std::isfinite(widen(bits + 1, type)); ++bits) {
        const double low = widen(bits, type);
        const double high = widen(bits + 1, type);
        const double middle = (low + high) / 2;
        wrong += narrow(low, type) != bits || narrow(middle, type) != bits + bits % 2 ||
                 narrow(std::nextafter(middle, low), type) != bits ||
                 narrow(std::nextafter(middle, high), type) != bits + 1;
    }
    CHECK(wrong == 0);
}

TEST_CASE("integers truncate and wrap") {
    const double values[]{-1.9, 300, std::nan(""), 0.5};
    std::vector<std::uint8_t> bytes(4);
    storeScalars(values, 4, ScalarType::UInt8, bytes.data());
    CHECK(bytes == std::vector<std::uint8_t>{255, 44, 0, 0});
    storeScalars(values, 4, ScalarType::Bool, bytes.data());
    CHECK(bytes == std::vector<std::uint8_t>{1, 1, 1, 1});
}

TEST_CASE("types are known by the names of Hone, C, CUDA and OpenCL") {
    for (const auto& [given, name] :
         std::vector<std::pair<std::string, std::string>>{{"int8", "int8"},
                                                          {"uint16", "uint16"},
                                                          {"int4", "int32x4"},
                                                          {"float16", "float16"},
                                                          {"float8", "float32x8"},
                                                          {"uint8x4", "uint8x4"},
                                                          {"unsigned int", "uint32"},
                                                          {"half2", "float16x2"}}) {
        CHECK(parseDataType(given).name() == name);
    }
    CHECK(sizeOf(ScalarType::BFloat16) == 2);
    CHECK_THROWS_WITH(parseDataType("flaot32"), Catch::Contains("did you mean 'float32'"));
}
