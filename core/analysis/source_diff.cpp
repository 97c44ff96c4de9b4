#include "core/analysis/source_diff.h"

#include <dtl/dtl.hpp>
#include <sstream>

namespace hone {

std::string sourceDiff(const std::vector<SourceFile>& before,
                       const std::vector<SourceFile>& after) {
    using Lines = std::vector<std::string_view>;
    std::map<std::string, std::pair<Lines, Lines>> versions;
    for (const SourceFile& file : before) versions[file.path].first = split(file.content, '\n');
    for (const SourceFile& file : after) versions[file.path].second = split(file.content, '\n');

    std::ostringstream text;
    for (const auto& [path, lines] : versions) {
        if (lines.first == lines.second) continue;
        dtl::Diff<std::string_view> difference(lines.first, lines.second);
        difference.compose();
        difference.composeUnifiedHunks();
        text << "--- " << path << "\n+++ " << path << "\n";
        difference.printUnifiedFormat(text);
    }
    return text.str();
}

}  // namespace hone
