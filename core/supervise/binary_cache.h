#pragma once

#include <filesystem>

#include "core/compile/build.h"

namespace hone {

/// Successful builds on disk, by their key. It never fails: what cannot be written is not kept,
/// and what is damaged is not there. Any number of processes may share it.
class BinaryCache {
public:
    explicit BinaryCache(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    [[nodiscard]] std::optional<Built> find(const Hash& key) const;
    void store(Built built) const;
    /// Any other content, by its hash.
    [[nodiscard]] std::optional<std::string> read(const Hash& name) const;
    void write(const Hash& name, const std::string& content) const;
    /// Removes the oldest files until at most `bytes` are left.
    void trim(std::uintmax_t bytes) const;

private:
    [[nodiscard]] std::filesystem::path pathOf(const Hash& hash) const;

    std::filesystem::path m_folder;
};

}  // namespace hone
