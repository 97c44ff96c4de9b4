#pragma once

#include <string>

namespace hone {

/// A file as the user wrote it. The path is relative to the project's folder.
struct SourceFile {
    std::string path;
    std::string content;
};

}  // namespace hone
