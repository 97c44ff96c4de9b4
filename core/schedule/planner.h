#pragma once

#include "core/schedule/build_plan.h"
#include "core/store/records.h"

namespace hone {

/// All that it takes to try one configuration.
struct Plan {
    Configuration configuration;
    Build build;
    Launch launch;
    /// What is timed, where its fills differ.
    std::optional<Launch> timed;
    /// Why it cannot launch, where that is known without compiling. Further lines are its log.
    std::string refusal;
    Status refusalStatus = Status::LaunchError;
};

/// Turns configurations into plans, for one device.
class Planner {
public:
    /// Limits that are 0 in `device` are not enforced. Without a `control` it runs nothing; with
    /// one it runs the project's generator. Throws InputError.
    Planner(const Kernel& kernel, DeviceInfo device, bool check, const Control* control = nullptr);
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    [[nodiscard]] const Kernel& kernel() const { return m_kernel; }
    [[nodiscard]] const DeviceInfo& device() const { return m_device; }
    [[nodiscard]] Checking checking() const { return m_checking; }

    [[nodiscard]] Plan plan(const Configuration& configuration) const;
    /// The reference kernel or the default configuration for the same problem, if one is needed.
    const Plan* reference(const Configuration& configuration);
    /// Equal only where an earlier result may stand for this one.
    std::string resultKey(const Plan& plan);

private:
    [[nodiscard]] Plan plan(const BuildPlanner& builder, Scope values) const;
    [[nodiscard]] std::string geometryRefusal(const Geometry& geometry,
                                              std::uint64_t sharedBytes) const;
    [[nodiscard]] std::string memoryRefusal(const Launch& launch) const;

    const Kernel& m_kernel;
    DeviceInfo m_device;
    BuildPlanner m_builder;
    std::optional<BuildPlanner> m_referenceBuilder;
    Checking m_checking = Checking::None;
    std::map<Configuration, Plan> m_references;
};

/// The configuration with every parameter that doesn't change the problem at its first value.
Configuration problemOf(std::span<const Parameter> parameters, Configuration configuration);
/// Some may have no valid configuration. Throws InputError for more than 4096.
std::set<Configuration> problemsOf(const Kernel& kernel);
/// Equal for the configurations that compete for one win.
Configuration contestOf(const Kernel& kernel, const Configuration& configuration);

}  // namespace hone
