#pragma once

#include "core/base/recent.h"
#include "core/compile/outline.h"
#include "core/measure/device_info.h"
#include "core/measure/trial.h"
#include "core/schedule/control.h"

namespace hone {

/// Makes a program's builds, by Kernel Tuner's conventions.
class BuildPlanner {
public:
    /// Throws InputError where the source lacks an entry or a symbol. Without a `control` no
    /// generator runs, and its builds have no source.
    BuildPlanner(const Kernel& kernel, const Program& program, const DeviceInfo& device,
                 const Control* control);

    [[nodiscard]] const Program& program() const { return m_program; }
    /// Throws GeneratorFailed.
    [[nodiscard]] Build build(const Launch& launch) const;

private:
    struct Code {
        Bytes text;
        Outline outline{*text};
    };

    void requireEntries(std::span<const Step> steps) const;
    [[nodiscard]] const Code& codeOf(const Launch& launch) const;
    [[nodiscard]] std::vector<Define> definesOf(const Launch& launch) const;

    const Kernel& m_kernel;
    const Program& m_program;
    const DeviceInfo& m_device;
    const Control* m_control;
    Code m_code;
    mutable Recent<Code> m_generated{256};
    std::uint64_t m_salt;
};

/// The build of helperSource().
Build helperBuild(const DeviceInfo& device);

}  // namespace hone
