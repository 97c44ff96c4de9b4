#pragma once

#include <string_view>
#include <vector>

namespace hone::benchmark {

/// Files that grow in one respect, and are usual in the others.
struct Input {
    /// What grows.
    std::string_view name;
    int usual = 0;
    /// Writes them into the current folder. Most have a project k.hone.toml and its database.
    void (*write)(int size) = nullptr;
};

const std::vector<Input>& inputs();

}  // namespace hone::benchmark
