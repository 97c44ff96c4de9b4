#include "core/base/temporary_folder.h"

#include <cstdlib>

#include "core/base/error.h"

namespace hone {

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
    std::string pattern = absolute(parent) / "hone-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        throw systemError("cannot make a folder in " + parent.string());
    m_path = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    remove_all(m_path, ignored);
}

}  // namespace hone
