#include "core/authoring/review.h"

#include "core/project/formats.h"
#include "core/schedule/planner.h"

namespace hone {
namespace {

/// The loader blames lines, and a line may hold many values. So each gets a number of its own.
void numberParts(Node& node, const KeyPath& path, std::vector<KeyPath>& paths) {
    node.location.line = static_cast<int>(paths.size());
    paths.push_back(path);
    for (std::size_t index = 0; Node & child : node.children) {
        numberParts(child, node.kind == Node::Kind::List ? path / index++ : path / child.key,
                    paths);
    }
}

}  // namespace

ProjectReview reviewProject(const std::filesystem::path& file, const std::string& text,
                            LoadOptions options) {
    Node root = parseToml(text, file);
    std::vector<KeyPath> paths;
    numberParts(root, {}, paths);
    const auto load = [&](bool spaceOnly) {
        Kernel kernel{.name = options.kernel, .projectPath = file, .projectText = text};
        options.spaceOnly = spaceOnly;
        readTomlKernel(kernel, root, options);
        return kernel;
    };

    ProjectReview review;
    const auto attempt = [&](const auto& step) {
        try {
            step();
        } catch (const InputError& error) {
            const bool here = error.location().file == file;
            ProjectProblem problem{here ? paths.at(error.location().line) : KeyPath(),
                                   here ? error.cause() : error.what()};
            if (review.problems.empty() || review.problems.back().path != problem.path) {
                review.problems.push_back(std::move(problem));
            }
        }
    };
    std::optional<Configuration> first;
    attempt([&] {
        const Kernel kernel = load(true);
        const Space space(kernel.parameters, kernel.constraints, kernel.constants);
        review.valid = space.size();
        review.cartesian = space.cartesianSize();
        first = space.enumerate()();
    });
    attempt([&] {
        const Kernel kernel = load(false);
        if (!first) return;
        const Planner planner(kernel, {.api = nativeApi(kernel.program.source->language)}, false);
        static_cast<void>(planner.plan(kernel.defaultConfiguration.value_or(*first)));
    });
    return review;
}

}  // namespace hone
