#pragma once

#include "core/compile/outline.h"
#include "core/measure/device_info.h"
#include "core/measure/trial.h"

namespace hone {

/// Makes a program's builds, by Kernel Tuner's conventions.
class BuildPlanner {
public:
    /// Throws InputError where the source lacks the entry.
    BuildPlanner(const Kernel& kernel, const Program& program, const DeviceInfo& device);

    [[nodiscard]] const Program& program() const { return m_program; }
    [[nodiscard]] const Outline& outline() const { return m_outline; }
    [[nodiscard]] Build build(const Launch& launch) const;

private:
    [[nodiscard]] std::vector<Define> definesOf(const Launch& launch) const;

    const Kernel& m_kernel;
    const Program& m_program;
    const DeviceInfo& m_device;
    Bytes m_text;
    Outline m_outline;
    std::uint64_t m_salt;
};

/// The build of helperSource().
Build helperBuild(const DeviceInfo& device);

}  // namespace hone
