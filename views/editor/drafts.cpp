#include "views/editor/drafts.h"

#include <QFile>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "views/common/data_folder.h"

namespace hone {
namespace {

std::filesystem::path draftOf(const std::filesystem::path& file) {
    return dataFolder() / "drafts" / (hashBytes(file.string()).hex() + file.extension().string());
}

}  // namespace

std::optional<std::string> readDraft(const std::filesystem::path& file) {
    QFile draft(draftOf(file));
    if (!draft.open(QIODevice::ReadOnly)) return std::nullopt;
    return draft.readAll().toStdString();
}

void writeDraft(const std::filesystem::path& file, const std::string& text) {
    const std::filesystem::path draft = draftOf(file);
    create_directories(draft.parent_path());
    permissions(draft.parent_path(), std::filesystem::perms::owner_all);
    // Waiting for the disk would be felt while typing.
    writeFile(draft, text, Durability::Unsynced);
}

void dropDraft(const std::filesystem::path& file) {
    QFile::remove(draftOf(file));
}

}  // namespace hone
