#include "core/supervise/binary_cache.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/supervise/messages.h"

namespace hone {
namespace {

/// It covers the protocol, since records are stored as messages are sent.
std::string checksumOf(const Hash& name, std::string_view content) {
    return hashBytes(std::string(protocolName) + name.hex() + hashBytes(content).hex()).hex();
}

}  // namespace

std::filesystem::path BinaryCache::pathOf(const Hash& hash) const {
    const std::string name = hash.hex();
    return m_folder / name.substr(0, 2) / name;
}

std::optional<std::string> BinaryCache::read(const Hash& name) const {
    std::error_code error;
    if (!exists(pathOf(name), error)) return {};
    try {
        const std::string file = readFile(pathOf(name));
        std::string content = file.substr(std::min(name.hex().size(), file.size()));
        if (file.starts_with(checksumOf(name, content))) return content;
    } catch (const Error&) {
    }
    remove(pathOf(name), error);
    return {};
}

void BinaryCache::write(const Hash& name, const std::string& content) const {
    std::error_code ignored;
    create_directories(pathOf(name).parent_path(), ignored);
    try {
        writeFile(pathOf(name), checksumOf(name, content) + content, Durability::Unsynced);
    } catch (const Error&) {
    }
}

std::optional<Built> BinaryCache::find(const Hash& key) const {
    const std::optional<std::string> record = read(key);
    if (!record) return {};
    Built built = std::get<Built>(decode(*record));
    std::optional<std::string> image = read(built.binary.imageHash);
    if (!image) return {};
    built.binary.image = std::make_shared<const std::string>(std::move(*image));
    built.seconds = 0;
    return built;
}

void BinaryCache::store(Built built) const {
    // The builds of a batch share one image, so it has a file of its own.
    const Bytes image = std::exchange(built.binary.image, nullptr);
    std::error_code ignored;
    if (!exists(pathOf(built.binary.imageHash), ignored)) write(built.binary.imageHash, *image);
    write(built.key, encode(built));
}

void BinaryCache::trim(std::uintmax_t bytes) const {
    namespace fs = std::filesystem;
    std::error_code ignored;
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
    for (fs::recursive_directory_iterator at(m_folder, ignored), end; at != end;
         at.increment(ignored)) {
        const std::uintmax_t size = at->file_size(ignored);
        if (!ignored) files.emplace_back(at->last_write_time(ignored), size, at->path());
    }
    std::ranges::sort(files, std::greater());
    std::uintmax_t kept = 0;
    for (const auto& [time, size, path] : files) {
        if ((kept += size) > bytes) fs::remove(path, ignored);
    }
}

}  // namespace hone
