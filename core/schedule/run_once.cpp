#include "core/schedule/run_once.h"

#include "core/schedule/score.h"

namespace hone {

RunOutcome runOnce(const Kernel& kernel, const Configuration& configuration,
                   const RunOptions& options, Control& control) {
    Machine machine(control);
    Planner planner(
        kernel,
        machine.ask<DeviceInfo>(OpenDevice{options.device, kernel.program.source->language}),
        options.check);
    RunOutcome outcome{.run = describeRun(planner), .notes = kernel.notes};
    if (outcome.run.checking == Checking::Majority) outcome.run.checking = Checking::None;
    Pipeline pipeline(machine, planner,
                      {.standard = [](const Configuration&) { return Standard(); },
                       .note = [&](const std::string& note) { outcome.notes.push_back(note); },
                       .compiled = [](const Built&) {}});
    Job job{.plan = planner.plan(configuration),
            .wantInputs = options.wantInputs,
            .wantOutputs = options.wantOutputs};
    job.plan.build.alone = true;
    Finished finished = pipeline.run(std::move(job));
    Record record = recordOf(planner, finished);
    outcome.result = std::move(record.result);
    outcome.detail = std::move(record.detail);
    outcome.inputs = std::move(finished.measurement.inputs);
    outcome.outputs = std::move(finished.measurement.outputs);
    return outcome;
}

}  // namespace hone
