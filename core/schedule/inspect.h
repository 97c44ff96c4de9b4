#pragma once

#include <memory>

#include "core/measure/device_info.h"
#include "core/measure/status.h"
#include "core/project/project.h"
#include "core/schedule/control.h"

namespace hone {

/// This machine's devices. Blocks for as long as the drivers take to start.
Inventory listDevices();
/// Those of another machine, or of this one; see DeviceName::place. Throws Error.
Inventory listDevicesAt(const std::string& place, Control& control);

/// What the compiler made of one configuration.
struct Inspection {
    bool compiled = false;
    /// Errors and warnings, in the compiler's words, with the user's file names and lines.
    std::string log;
    /// PTX or assembly, where the compiler gives it.
    std::string assembly;
    /// In the order of builtinMetrics(); NaN where compiling alone doesn't tell.
    std::vector<double> metrics;
    Limiter limiter = Limiter::Unknown;
    /// What it was compiled for.
    std::string target;
    std::string note;
};

/// Compiles single configurations, and launches nothing. It keeps its compiler warm between calls.
/// Make, use and destroy it on one thread.
class Inspector {
public:
    explicit Inspector(Control& control);
    ~Inspector();

    /// `device` is as in TuneOptions, or a target such as sm_90 or gfx942. Throws InputError, also
    /// for arguments that don't match the signature, and Error once `control` is stopped.
    Inspection inspect(const Kernel& kernel, const Configuration& configuration,
                       const std::string& device);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace hone
