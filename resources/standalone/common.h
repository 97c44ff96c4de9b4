// Launches kernels outside Hone. SPDX-License-Identifier: MIT
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

[[noreturn]] inline void fail(const std::string& cause) {
    std::fprintf(stderr, "error: %s\n", cause.c_str());
    std::exit(1);
}

inline std::string readFile(const std::string& name) {
    std::ifstream file(name, std::ios::binary);
    if (!file) fail("cannot read " + name + "; run this program in its own folder");
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

inline void writeFile(const std::string& name, const std::string& content) {
    if (!(std::ofstream(name, std::ios::binary) << content)) fail("cannot write " + name);
}

/// What a kernel is passed.
struct Argument {
    template <class Value>
    Argument(const Value& value)
        : bytes(reinterpret_cast<const char*>(&value), reinterpret_cast<const char*>(&value + 1)) {}

    /// Puts a pointer into a struct.
    template <class Value>
    Argument& with(std::size_t offset, const Value& value) {
        std::memcpy(&bytes.at(offset), &value, sizeof value);
        return *this;
    }

    std::vector<unsigned char> bytes;
    /// Of OpenCL's local memory.
    std::size_t localBytes = 0;
};

inline Argument bytes(std::vector<unsigned char> content) {
    Argument argument(0);
    argument.bytes = std::move(content);
    return argument;
}

inline std::vector<void*> addressesOf(std::vector<Argument>& arguments) {
    std::vector<void*> addresses;
    for (Argument& argument : arguments) addresses.push_back(argument.bytes.data());
    return addresses;
}

struct Geometry {
    std::array<unsigned, 3> grid;
    std::array<unsigned, 3> block;
    unsigned sharedBytes = 0;
    std::array<unsigned, 3> cluster{1, 1, 1};
    bool cooperative = false;
};
