#include "core/suite/compile_suite.h"

#include <list>

#include "core/compile/signature.h"
#include "core/schedule/pipeline.h"
#include "core/suite/winners.h"

namespace hone {

std::vector<SuiteResult> compileSuite(std::span<const SuiteEntry> entries,
                                      const std::string& target, Control& control) {
    Pipeline pipeline(control, {target, Language::Portable, true}, {});
    std::list<Planner> planners;
    std::vector<Job> jobs;
    std::vector<SuiteResult> results;
    for (const auto& [name, variant, kernel] : entries) {
        if (!runsOn(kernel.program.source->language, pipeline.device().api)) continue;
        Planner& planner = planners.emplace_back(kernel, pipeline.device(), false, &control);
        const Job& job = jobs.emplace_back(Job{&planner, planner.plan(startingPoint(kernel))});
        pipeline.compileAhead(job);
        results.push_back({name, variant, target, target, workloadOf(kernel, job.plan.launch)});
    }
    if (jobs.empty())
        throw InputError("none of the selected variants can be compiled for " + target);
    for (std::size_t at = 0; at < jobs.size(); ++at) {
        const Plan& plan = jobs[at].plan;
        const Built built = plan.refusal.empty()
                                ? pipeline.require(plan.build)
                                : Built{.status = plan.refusalStatus, .message = plan.refusal};
        if (auto mismatch =
                signatureMismatch(jobs[at].planner->kernel().program, plan.launch, built.binary))
            throw InputError(*mismatch);
        results[at].status = built.status == Status::Crash ? Status::CompileError : built.status;
        results[at].message = built.message;
    }
    return results;
}

}  // namespace hone
