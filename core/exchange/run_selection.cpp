#include "core/exchange/run_selection.h"

#include <fmt/core.h>

#include <algorithm>

namespace hone {
namespace {

std::vector<std::string> kernelsOf(std::span<const Run> runs) {
    std::vector<std::string> kernels;
    for (const Run& run : runs) {
        if (std::ranges::count(kernels, run.kernel) == 0) kernels.push_back(run.kernel);
    }
    return kernels;
}

void requireRuns(std::span<const Run> runs) {
    if (runs.empty()) throw InputError("the database has no runs");
}

}  // namespace

std::vector<Run> selectRuns(const Store& store, const RunSelection& selection,
                            const std::string& file) {
    std::vector<Run> runs = store.runs();
    if (selection.run) {
        std::erase_if(runs, [&](const Run& run) { return run.id != *selection.run; });
        if (runs.empty()) throw InputError({file}, fmt::format("it has no run {}", *selection.run));
    }
    if (selection.kernel.empty()) return runs;
    const std::vector<std::string> kernels = kernelsOf(runs);
    std::erase_if(runs, [&](const Run& run) { return run.kernel != selection.kernel; });
    if (runs.empty()) {
        throw InputError({file},
                         fmt::format("it has no such run of the kernel '{}'{}", selection.kernel,
                                     suggestion(selection.kernel, kernels)));
    }
    return runs;
}

Run fullestRun(const Store& store, std::span<const Run> runs) {
    requireRuns(runs);
    return *std::ranges::max_element(runs, {}, [&](const Run& run) {
        return std::tuple(store.resultCount(run), run.started, run.id);
    });
}

void requireOneKernel(std::span<const Run> runs) {
    requireRuns(runs);
    if (const std::vector<std::string> kernels = kernelsOf(runs); kernels.size() > 1) {
        throw InputError(fmt::format(
            "this format holds one kernel, and there are several ({}); choose one with --kernel",
            join(kernels, ", ")));
    }
}

}  // namespace hone
