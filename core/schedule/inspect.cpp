#include "core/schedule/inspect.h"

#include "core/compile/signature.h"
#include "core/remote/device_name.h"
#include "core/schedule/score.h"

namespace hone {

Inventory listDevices() {
    Control control;
    return listDevicesAt("", control);
}

Inventory listDevicesAt(const std::string& place, Control& control) {
    return Machine(control, place).inventory();
}

struct Inspector::State {
    explicit State(Control& given) : control(given) {}

    Control& control;
    std::optional<Machine> machine;
    OpenDevice opened;
    DeviceInfo device;
};

Inspector::Inspector(Control& control) : m_state(std::make_unique<State>(control)) {}

Inspector::~Inspector() = default;

Inspection Inspector::inspect(const Kernel& kernel, const Configuration& configuration,
                              const std::string& device) {
    State& state = *m_state;
    const OpenDevice wanted{device, kernel.program.source->language, true};
    if (!state.machine || state.opened.id != wanted.id ||
        state.opened.language != wanted.language) {
        state.opened = {"none"};
        state.device = state.machine.emplace(state.control, DeviceName(device).place).open(wanted);
        state.opened = wanted;
    }
    Plan plan = Planner(kernel, state.device, false, &state.control).plan(configuration);
    if (plan.refusalStatus == Status::CompileError)
        return {.log = plan.refusal,
                .metrics = std::vector(metric::BuiltinCount, unknown),
                .target = state.device.target};
    plan.build.alone = plan.build.wantAssembly = true;
    state.opened = {"none"};  // should the supervisor fail, the next call starts another
    const auto built = state.machine->ask<Built>(plan.build);
    state.opened = wanted;
    if (auto mismatch = signatureMismatch(kernel.program, plan.launch, built.binary))
        throw InputError(*mismatch);
    Result result;
    scoreBuild(state.device, plan.launch, built, result);
    return {built.status == Status::Ok,
            built.log.empty() ? built.message : built.log,
            built.assembly,
            result.metrics,
            result.limiter,
            state.device.target,
            built.note};
}

}  // namespace hone
