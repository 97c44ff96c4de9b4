#include "core/suite/batch.h"

namespace hone {

void runBatch(Pipeline& pipeline, std::vector<Job> jobs,
              const std::function<void(const Finished&)>& take) {
    for (Job& job : jobs) {
        job.plan.build.alone = true;
        pipeline.compileAhead(job);
    }
    pipeline.awaitBuilds();
    for (Job& job : jobs) take(pipeline.run(std::move(job)));
}

}  // namespace hone
