#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "core/base/error.h"

struct gzFile_s;

namespace hone {

/// A file, gzipped or not, a block at a time. Faults are InputErrors that name it.
class TraceFile {
public:
    /// Reads the first block, less any byte order mark. `report` is told the share that is read.
    explicit TraceFile(std::filesystem::path path, std::function<void(double)> report = {});

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] bool isCompressed() const;
    /// Empty at the end.
    [[nodiscard]] std::string_view block() const { return m_block; }
    std::string_view nextBlock();
    /// The line of a byte. It reads the file again up to there.
    Location locate(std::size_t offset);

private:
    void readFirstBlock();

    std::filesystem::path m_path;
    std::function<void(double)> m_report;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    double m_size = 0;
    std::vector<char> m_buffer;
    std::string_view m_block;
};

/// All blocks of a file. Throws InputError, also past 1 GiB.
std::string readUnpacked(const std::filesystem::path& file);

}  // namespace hone
