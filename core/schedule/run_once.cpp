#include "core/schedule/run_once.h"

#include "core/schedule/score.h"

namespace hone {

RunOutcome runOnce(const Kernel& kernel, const Configuration& configuration,
                   const RunOptions& options, Control& control) {
    RunOutcome outcome{.notes = kernel.notes};
    Pipeline pipeline(control,
                      {.id = options.device,
                       .language = kernel.program.source->language,
                       .allowClockChanges = options.allowClockChanges},
                      {.note = [&](const std::string& note) { outcome.notes.push_back(note); }});
    Planner planner(kernel, pipeline.device(), options.check, &control);
    outcome.run = describeRun(planner);
    if (outcome.run.checking == Checking::Majority) outcome.run.checking = Checking::None;
    Job job{.planner = &planner,
            .plan = planner.plan(configuration),
            .wantInputs = options.wantInputs,
            .wantOutputs = options.wantOutputs,
            .wantSteps = true,
            .probes = probesOf(kernel)};
    for (const BoundArgument& argument : job.plan.launch.arguments)
        outcome.types[argument.definition.name] = argument.definition.type.scalar;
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
