#include "core/trace/timeline/scratch.h"

#include <fcntl.h>
#include <sqlite3.h>

#include <array>
#include <cstdlib>

#include "core/base/error.h"

namespace hone {

std::shared_ptr<sqlite3> openScratch() {
    sqlite3* handle = nullptr;
    const int code =
        sqlite3_open_v2("", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    std::shared_ptr<sqlite3> database(handle, sqlite3_close_v2);
    if (code != SQLITE_OK) throw Error("cannot make a scratch database");
    sql::execute(handle, "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN");
    return database;
}

ScratchFile::ScratchFile() {
    // In SQLite's order. /tmp comes last, since it is often held in memory.
    for (const char* folder :
         std::array<const char*, 3>{std::getenv("TMPDIR"), "/var/tmp", "/tmp"}) {
        if (folder == nullptr || *folder == '\0') continue;
        std::string name = std::string(folder) + "/hone-XXXXXX";
        m_file = Descriptor(mkostemp(name.data(), O_CLOEXEC));
        if (!m_file.valid()) continue;
        unlink(name.c_str());
        return;
    }
    throw systemError("cannot make a scratch file in $TMPDIR, /var/tmp or /tmp");
}

void ScratchFile::append(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(m_file.get(), bytes.data(), bytes.size());
        if (written < 0) throw systemError("cannot write a scratch file in $TMPDIR or /var/tmp");
        bytes = bytes.subspan(written);
    }
}

void ScratchFile::read(std::size_t offset, std::span<std::byte> bytes) const {
    if (pread(m_file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) !=
        std::ssize(bytes))
        throw systemError("cannot read a scratch file");
}

}  // namespace hone
