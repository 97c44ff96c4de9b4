#pragma once

#include <memory>

#include "core/base/descriptor.h"
#include "core/store/query.h"

namespace hone {

/// An empty database that goes to a nameless file once it outgrows a few megabytes, so nothing is
/// left behind even by a killed process. It is inside a transaction that need never end.
std::shared_ptr<sqlite3> openScratch();

/// A nameless file, in the same place. Failures, such as a full disk, are Errors.
class ScratchFile {
public:
    ScratchFile();

    void append(std::span<const std::byte> bytes);
    void read(std::size_t offset, std::span<std::byte> bytes) const;

private:
    Descriptor m_file;
};

}  // namespace hone
