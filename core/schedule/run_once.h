#pragma once

#include "core/measure/trial.h"
#include "core/schedule/control.h"
#include "core/store/records.h"

namespace hone {

struct RunOptions {
    /// As in TuneOptions.
    std::string device;
    bool check = true;
    bool wantInputs = false;
    bool wantOutputs = false;
    bool allowClockChanges = false;
};

struct RunOutcome {
    /// Says what the metrics are and how it was checked. It is not stored.
    Run run;
    Result result;
    ResultDetail detail;
    /// The bytes of each buffer and symbol before the launch, and of each output after it.
    NamedBuffers inputs;
    NamedBuffers outputs;
    std::map<std::string, ScalarType> types;
    std::vector<std::string> notes;
};

/// Compiles, checks and times one configuration.
RunOutcome runOnce(const Kernel& kernel, const Configuration& configuration,
                   const RunOptions& options, Control& control);

}  // namespace hone
