#pragma once

#include "core/authoring/key_path.h"
#include "core/project/load.h"
#include "core/space/space.h"

namespace hone {

struct ProjectProblem {
    /// The part to blame, as the text spells it; empty for the whole project or another file.
    KeyPath path;
    std::string cause;
};

struct ProjectReview {
    std::vector<ProjectProblem> problems;
    /// Absent where the space itself is at fault.
    std::optional<Count> valid;
    Count cartesian;
};

/// Loads `text` as the project `file`, counts its space and works out one launch. Runs nothing.
/// `options.kernel` must name one of its kernels.
ProjectReview reviewProject(const std::filesystem::path& file, const std::string& text,
                            LoadOptions options);

}  // namespace hone
