#include "core/share/attachments.h"

#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "core/base/files.h"
#include "core/project/arguments.h"
#include "core/share/contents.h"
#include "core/share/portability.h"
#include "core/store/database.h"

namespace hone {
namespace {

constexpr std::array<std::string_view, 5> attachmentKinds{"source", "data", "portable", "folder",
                                                          "home"};

/// As hashBytes(), without holding the file.
Hash hashLargeFile(const std::filesystem::path& path) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                         XXH3_freeState);
    XXH3_128bits_reset(state.get());
    std::ifstream file(path, std::ios::binary);
    std::string piece(1 << 18, '\0');
    while (file.read(piece.data(), std::ssize(piece)).gcount() > 0)
        XXH3_128bits_update(state.get(), piece.data(), file.gcount());
    if (!file.eof()) throw InputError(systemError("cannot read '" + path.string() + "'").what());
    const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
    return {hash.high64, hash.low64};
}

/// A job may wait in a queue, and the kernel holds its data only in converted form.
bool isAsLoaded(const Kernel& kernel, const Attachment& file) {
    const std::string& content = file.content.value();
    const auto isHeld = [&](const auto& held) { return content.ends_with(*held.second); };
    if (std::ranges::any_of(kernel.dataFiles, isHeld)) return true;
    const LoadOptions options;
    const ProjectFiles files(kernel.projectPath, options);
    return std::ranges::any_of(kernel.arguments, [&](const Argument& argument) {
        Kernel scratch;
        Argument sameType{.type = argument.type};
        try {
            return kernel.dataFiles.contains(
                fileFill(scratch, sameType, {.scalar = {file.path}}, files).file);
        } catch (const InputError&) {
            return false;
        }
    });
}

std::vector<Attachment> dataOf(const Kernel& kernel) {
    std::vector<Attachment> data;
    std::uint64_t room = mostDataOfRun;
    for (const std::string& path : std::set(kernel.dataPaths.begin(), kernel.dataPaths.end())) {
        Attachment& file = data.emplace_back(Attachment{Attachment::Kind::Data, path});
        try {
            Attachment found = attachFile(kernel.projectPath.parent_path(), path, room);
            if (!found.content || isAsLoaded(kernel, found)) file = std::move(found);
        } catch (const InputError&) {  // it has gone, which is no reason to fail the run
        }
        if (file.content) room -= file.bytes;
    }
    return data;
}

}  // namespace

std::vector<SourceFile> sourcesOf(const Kernel& kernel) {
    std::vector<SourceFile> files{{kernel.projectPath.filename().string(), kernel.projectText}};
    const auto add = [&](const Program& program) {
        for (const SourceFile& file : program.source->files) {
            if (std::ranges::count(files, file.path, &SourceFile::path) == 0) files.push_back(file);
        }
    };
    add(kernel.program);
    if (kernel.reference) add(kernel.reference->program);
    return files;
}

Attachment attachmentOf(Attachment::Kind kind, std::string path, std::string content) {
    return {kind, std::move(path), content.size(), hashBytes(content).hex(), std::move(content)};
}

Attachment attachFile(const std::filesystem::path& folder, const std::string& path,
                      std::uint64_t most) {
    std::error_code unreadable;
    const std::uint64_t bytes = file_size(folder / path, unreadable);
    if (!unreadable && bytes > most)
        return {Attachment::Kind::Data, path, bytes, hashLargeFile(folder / path).hex()};
    return attachmentOf(Attachment::Kind::Data, path, readFile(folder / path));
}

void storeAttachment(sqlite3* database, sql::Query& insert, const Attachment& attachment) {
    insert.add(attachmentKinds.at(static_cast<std::size_t>(attachment.kind)));
    insert.add(attachment.path).add(attachment.bytes).add(attachment.hash);
    if (attachment.content) {
        insert.add(storeContent(database, attachment.hash, *attachment.content));
    } else {
        insert.add(NAN);
    }
    insert.next();
}

Attachment loadAttachment(sqlite3* database, const sql::Query& row) {
    return {row.word<Attachment::Kind>(0, attachmentKinds), row.text(1),
            static_cast<std::uint64_t>(row.integer(2)), row.text(3),
            loadContent(database, row.text(3), row.text(1))};
}

void attachToRun(const std::filesystem::path& database, std::int64_t run, const Kernel& kernel,
                 std::function<bool()> keepWaiting) {
    std::vector<Attachment> attachments = dataOf(kernel);
    std::ranges::move(makePortable(kernel.projectPath, sourcesOf(kernel), kernel.dataPaths),
                      std::back_inserter(attachments));
    if (attachments.empty()) return;
    const std::shared_ptr<sqlite3> target =
        sql::open(database, sql::Mode::Write, std::move(keepWaiting));
    sql::execute(target.get(), "BEGIN IMMEDIATE");
    sql::Query insert(target.get(), "INSERT INTO attachments VALUES (?, ?, ?, ?, ?, ?)");
    for (const Attachment& attachment : attachments)
        storeAttachment(target.get(), insert.with(run), attachment);
    sql::execute(target.get(), "COMMIT");
}

}  // namespace hone
