#include "core/share/contents.h"

#include <fmt/core.h>
#include <zlib.h>

#include "core/base/hash.h"
#include "core/share/attachments.h"
#include "core/store/query.h"

namespace hone {
namespace {

constexpr std::string_view compressedSuffix = ".zlib";

std::optional<std::string> halved(std::string_view bytes) {
    std::string packed(bytes.size() / 2, '\0');
    uLongf size = packed.size();
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED) != Z_OK)
        return {};
    packed.resize(size);
    return packed;
}

/// As much of it as can be read.
std::string inflated(std::string_view packed) {
    std::string bytes;
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data())),
                    .avail_in = static_cast<uInt>(packed.size())};
    std::array<char, 1 << 16> piece;
    for (int code = inflateInit(&stream); code == Z_OK && bytes.size() <= largestAttachment;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        code = inflate(&stream, Z_NO_FLUSH);
        bytes.append(piece.data(), piece.size() - stream.avail_out);
    }
    inflateEnd(&stream);
    return bytes;
}

}  // namespace

std::string storeContent(sqlite3* database, const std::string& hash, std::string_view bytes) {
    sql::Query known(database, "SELECT hash FROM contents WHERE hash IN (?1, ?1 || ?2)");
    if (known.with(hash, compressedSuffix).next()) return known.text(0);
    // A sample spares random numbers the attempt, which is slowest on them.
    constexpr std::size_t sample = 1 << 16;
    const bool promising = bytes.size() > sample &&
                           halved(bytes.substr((bytes.size() - sample) / 2, sample)).has_value();
    const std::optional<std::string> packed = promising ? halved(bytes) : std::nullopt;
    std::string key = hash + std::string(packed ? compressedSuffix : "");
    sql::Query(database, "INSERT INTO contents VALUES (?, ?)")
        .with(key, sql::Blob{packed ? *packed : bytes})
        .next();
    return key;
}

std::optional<std::string> loadContent(sqlite3* database, const std::string& hash,
                                       const std::string& path) {
    sql::Query row(database, "SELECT hash, content FROM contents WHERE hash IN (?1, ?1 || ?2)");
    if (!row.with(hash, compressedSuffix).next()) return {};
    std::optional<std::string> content = unpackContent(row.view(0), row.view(1));
    if (!content) row.damaged(fmt::format("'{}' is not as it was stored", path));
    return content;
}

std::optional<std::string> unpackContent(std::string_view key, std::string_view stored) {
    std::string bytes = key.ends_with(compressedSuffix) ? inflated(stored) : std::string(stored);
    if (!key.starts_with(hashBytes(bytes).hex())) return {};
    return bytes;
}

}  // namespace hone
