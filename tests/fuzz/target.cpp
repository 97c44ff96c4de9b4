#include "tests/fuzz/target.h"

#include "core/base/files.h"
#include "core/base/temporary_folder.h"

namespace hone::fuzz {
namespace {

std::map<std::string, const Target*>& registry() {
    static std::map<std::string, const Target*> targets;
    return targets;
}

}  // namespace

Target::Target(const std::string& name, Reader reader) : m_reader(reader) {
    require(registry().emplace(name, this).second, "each target has a name of its own");
}

bool Target::accepts(std::string_view bytes) const {
    try {
        m_reader(bytes);
        return true;
    } catch (const Error&) {
        return false;
    }
}

const std::map<std::string, const Target*>& Target::all() {
    return registry();
}

void require(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("it is not so that " + std::string(promise));
}

std::filesystem::path scratchFile(const std::filesystem::path& name, std::string_view bytes) {
    static const TemporaryFolder folder;
    std::filesystem::path file = folder.path() / name;
    create_directories(file.parent_path());
    writeFile(file, bytes, Durability::Unsynced);
    return file;
}

}  // namespace hone::fuzz
