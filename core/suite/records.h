#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "core/measure/status.h"
#include "core/project/language.h"
#include "core/remote/device_name.h"

namespace hone {

/// The most that a device was measured to do. NaN where it cannot do that at all.
struct Ceilings {
    double memoryBytesPerSecond = NAN;
    double cacheBytesPerSecond = NAN;
    double cacheBytes = 0;
    /// Operations a second, with matrix units where there are some.
    double float64Rate = NAN;
    double float32Rate = NAN;
    double float16Rate = NAN;
    /// From one empty launch to the next.
    double launchSeconds = NAN;
};

/// What one rep of a suite's kernel amounts to. NaN where its project doesn't say.
struct Workload {
    /// The size asked for, and the one that came of it.
    double targetSize = NAN;
    double size = NAN;
    double reps = 1;
    double iterations = NAN;
    double launches = NAN;
    /// The least that it must move and compute.
    double bytes = NAN;
    double flops = NAN;
    /// As RAJAPerf counts them.
    double declaredLaunches = NAN;
    double declaredBytes = NAN;
    double declaredFlops = NAN;
};

/// One variant of one kernel, at one size, on one device.
struct SuiteResult {
    /// "Group_NAME", or "NAME" without a group.
    std::string kernel;
    std::string variant;
    std::string device;
    std::string deviceName;
    Workload workload;
    /// As in "block_size_x=256, width=2".
    std::string parameters;
    Status status = Status::Ok;
    std::string message;
    /// Its outputs were compared with a reference.
    bool checked = false;
    /// Milliseconds a rep, one for each pass.
    std::vector<float> samples;
    double checksum = NAN;
    std::vector<StepTime> steps;
    /// As in Run.
    bool onCpu = false;
};

/// "cuda" for "cuda:0".
inline std::string apiOf(const std::string& device) {
    return DeviceName(device).api();
}

/// One that the device runs, by which it can be opened.
inline Language anyLanguageOf(const std::string& device) {
    return apiOf(device) == "host" ? Language::C : Language::Portable;
}

struct SuiteDevice {
    std::string id;
    std::string name;
    std::string driver;
    std::string compiler;
    Ceilings ceilings;
};

struct SuiteRun {
    /// Within its database, and apart from the numbers of tuning runs.
    std::int64_t id = 0;
    /// UTC, as 2027-01-31T12:00:00Z.
    std::string started;
    std::string label;
    bool graphs = true;
    std::vector<SuiteDevice> devices;
    std::vector<SuiteResult> results;
    /// Why it is incomplete, as sentences: it was stopped, or a device failed. Not stored.
    std::vector<std::string> failures;
};

}  // namespace hone
