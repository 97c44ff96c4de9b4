#include "core/suite/selection.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/project/load.h"
#include "core/project/names.h"
#include "core/schedule/planner.h"
#include "core/suite/winners.h"

namespace hone {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> builtInProjects() {
    std::vector<fs::path> projects;
    for (const auto& entry : fs::recursive_directory_iterator(resourceFolder() / "suite")) {
        if (entry.path().string().ends_with(".hone.toml")) projects.push_back(entry.path());
    }
    return projects;
}

bool anyNamed(const Names& wanted, const Names& names) {
    return std::ranges::any_of(wanted, [&](const std::string& name) {
        return std::ranges::count(names, lowerCase(name), lowerCase) > 0;
    });
}

Names namesOf(const SuiteKernel& kernel) {
    return {kernel.name, kernel.fullName, kernel.group};
}

void requireKnown(const SuiteNames& given, std::span<const SuiteKernel> kernels) {
    SuiteNames known;
    for (const SuiteKernel& kernel : kernels) {
        std::ranges::copy(namesOf(kernel), std::back_inserter(known.kernels));
        std::ranges::copy(kernel.features, std::back_inserter(known.features));
        std::ranges::copy(kernel.variants, std::back_inserter(known.variants));
    }
    for (const auto& [what, list] : {std::pair("kernel or group", &SuiteNames::kernels),
                                     {"feature", &SuiteNames::features},
                                     {"variant", &SuiteNames::variants}}) {
        for (const std::string& name : given.*list) {
            if (!anyNamed({name}, known.*list))
                throw InputError(fmt::format("the suite has no {} '{}'{}", what, name,
                                             suggestion(name, known.*list)));
        }
    }
}

/// The replacement for a constant, if it has one and one is asked for. A factor truncates.
void scale(const SuiteKernel& kernel, const std::string& name, std::optional<std::int64_t> exact,
           std::optional<double> factor, Scope& constants) {
    const auto own = kernel.constants.find(name);
    if (own == kernel.constants.end() || (!exact && !factor)) return;
    const double value = exact ? static_cast<double>(*exact) : own->second.number() * *factor;
    if (!(value > 0 && value < 1e15))
        throw InputError(fmt::format("{} cannot have {} = {}", kernel.fullName, name, value));
    constants[name] = Value{std::max<std::int64_t>(1, static_cast<std::int64_t>(value))};
}

std::vector<Scope> sizesOf(const SuiteKernel& kernel, const SuiteSelection& selection) {
    Scope common;
    scale(kernel, "reps", selection.reps, selection.repFactor, common);
    std::vector<Scope> sizes;
    const auto add = [&](std::optional<std::int64_t> size, std::optional<double> factor) {
        Scope constants = common;
        scale(kernel, "size", size, factor, constants);
        if (std::ranges::count(sizes, constants) == 0) sizes.push_back(std::move(constants));
    };
    for (const std::int64_t size : selection.sizes) add(size, {});
    for (const double factor : selection.sizeFactors) add({}, factor);
    if (sizes.empty()) add({}, {});
    return sizes;
}

}  // namespace

std::vector<SuiteKernel> listSuite(const std::vector<fs::path>& projects) {
    std::vector<SuiteKernel> kernels;
    for (const fs::path& project : projects.empty() ? builtInProjects() : projects) {
        for (const std::string& full : kernelNames(project)) {
            const auto [name, variant] = splitVariant(full);
            if (kernels.empty() || kernels.back().project != project ||
                kernels.back().name != name) {
                Kernel kernel = loadKernel(project, {.kernel = full, .spaceOnly = true});
                const std::string fullName =
                    kernel.group.empty() ? name : kernel.group + "_" + name;
                if (std::ranges::count(kernels, fullName, &SuiteKernel::fullName) > 0)
                    throw InputError(kernel.location,
                                     fmt::format("the suite has two kernels named {}", fullName));
                kernels.push_back({project,
                                   name,
                                   fullName,
                                   kernel.group,
                                   kernel.features,
                                   {},
                                   std::move(kernel.constants)});
            }
            kernels.back().variants.push_back(variant);
        }
    }
    if (projects.empty()) std::ranges::sort(kernels, {}, &SuiteKernel::fullName);
    return kernels;
}

std::vector<SuiteEntry> loadSuite(const SuiteSelection& selection) {
    const std::vector<SuiteKernel> kernels = listSuite(selection.projects);
    const SuiteNames& include = selection.include;
    const SuiteNames& exclude = selection.exclude;
    requireKnown(include, kernels);
    requireKnown(exclude, kernels);
    std::vector<SuiteEntry> entries;
    std::vector<std::pair<fs::path, LoadOptions>> requests;
    for (const SuiteKernel& kernel : kernels) {
        const auto chosenBy = [&](const SuiteNames& names) {
            return anyNamed(names.kernels, namesOf(kernel)) ||
                   anyNamed(names.features, kernel.features);
        };
        if (chosenBy(exclude) ||
            !(chosenBy(include) || (include.kernels.empty() && include.features.empty())))
            continue;
        for (const Scope& constants : sizesOf(kernel, selection)) {
            for (const std::string& variant : kernel.variants) {
                if (anyNamed(exclude.variants, {variant}) ||
                    !(include.variants.empty() || anyNamed(include.variants, {variant})))
                    continue;
                entries.push_back({kernel.fullName, variant});
                requests.emplace_back(
                    kernel.project,
                    LoadOptions{
                        .kernel = variant.empty() ? kernel.name : kernel.name + "/" + variant,
                        .constants = constants});
            }
        }
    }
    if (entries.empty()) throw InputError("the selection leaves nothing to run");
    if ((!selection.sizes.empty() || !selection.sizeFactors.empty()) &&
        std::ranges::none_of(requests, [](const auto& request) {
            return request.second.constants.contains("size");
        }))
        throw InputError("a size needs a constant named 'size', which none of these kernels has");
    parallelFor(entries.size(), 1, [&](std::size_t at, std::size_t) {
        entries[at].kernel = loadKernel(requests[at].first, requests[at].second);
        entries[at].kernel.graph &= selection.graphs;
    });
    return entries;
}

Workload workloadOf(const SuiteEntry& entry) {
    const Kernel& kernel = entry.kernel;
    const Planner planner(kernel, {.api = nativeApi(kernel.program.source->language)}, false);
    return workloadOf(kernel, planner.plan(startingPoint(kernel)).launch);
}

Workload workloadOf(const Kernel& kernel, const Launch& launch) {
    const auto constant = [&](const char* name, double fallback) {
        const auto found = kernel.constants.find(name);
        return found != kernel.constants.end() ? found->second.number() : fallback;
    };
    const auto amount = [&](const Expression& work) {
        return work.empty() ? NAN : work.number(launch.scope);
    };
    Workload work{.targetSize = constant("size", NAN),
                  .size = constant("actual_size", work.targetSize),
                  .reps = static_cast<double>(std::max<std::uint64_t>(kernel.reps, 1)),
                  .iterations = constant("iterations", work.size),
                  .launches = static_cast<double>(launch.steps().size()),
                  .bytes = amount(kernel.bytes),
                  .flops = amount(kernel.flops)};
    work.declaredLaunches = constant("declared_launches", 1);
    work.declaredBytes = constant("declared_bytes", work.bytes);
    work.declaredFlops = constant("declared_flops", work.flops);
    return work;
}

fs::path defaultDatabase(const SuiteSelection& selection) {
    return selection.projects.empty() ? "suite.hone.db"
                                      : defaultDatabase(selection.projects.front());
}

}  // namespace hone
