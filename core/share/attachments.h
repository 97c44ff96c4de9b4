#pragma once

#include <functional>
#include <span>

#include "core/project/project.h"

struct sqlite3;

namespace hone {

namespace sql {
class Query;
}

/// Something that it takes to set a project up elsewhere.
struct Attachment {
    enum class Kind : std::uint8_t {
        Source,    ///< the project file, a source or a header
        Data,      ///< any other file
        Portable,  ///< replaces the source of its path, which names a file by a way that won't
                   ///< exist
        Folder,    ///< an include folder, which must exist even if nothing in it is used
        Home,      ///< the last names of the project's folder, as many as any path climbs with ".."
    };

    Kind kind = Kind::Source;
    /// As SourceFile::path.
    std::string path;
    std::uint64_t bytes = 0;
    /// Of the file; empty if it changed between the reading of the project and the run.
    std::string hash;
    /// Nothing where it is not kept.
    std::optional<std::string> content;
};

/// The most data that one run keeps, and the largest file in a pack.
inline constexpr std::uint64_t mostDataOfRun = std::uint64_t{32} << 20;
inline constexpr std::uint64_t largestAttachment = std::uint64_t{900} << 20;

/// The project file, then the sources and headers of a kernel and its reference.
std::vector<SourceFile> sourcesOf(const Kernel& kernel);

Attachment attachmentOf(Attachment::Kind kind, std::string path, std::string content);
/// A file on disk, with its content unless that has more than `most` bytes.
Attachment attachFile(const std::filesystem::path& folder, const std::string& path,
                      std::uint64_t most);

/// Stores the content once in `contents`, compressed if that halves it, and runs `insert` with the
/// kind, path, bytes, hash and key of the content as its next values.
void storeAttachment(sqlite3* database, sql::Query& insert, const Attachment& attachment);
/// From a row of the first four. It takes the content from wherever the database has it.
Attachment loadAttachment(sqlite3* database, const sql::Query& row);

/// Stores what a run needs beside sourcesOf() to be restored. See Recorder for `keepWaiting`.
void attachToRun(const std::filesystem::path& database, std::int64_t run, const Kernel& kernel,
                 std::function<bool()> keepWaiting = {});

}  // namespace hone
