#include <fmt/core.h>

#include "backends/backends.h"
#include "backends/environment.h"
#include "backends/host/compiler.h"
#include "backends/host/device.h"
#include "backends/host/processor.h"

namespace hone::host {
namespace {

class HostBackend final : public Backend {
public:
    [[nodiscard]] Api api() const override { return Api::Host; }

    std::vector<DeviceInfo> devices() override {
        DeviceInfo device = describeProcessor();
        device.compiler = hostCompilerName();
        // They decide how many threads a function gets, and where those run.
        device.driver = fmt::format("{} cores{}", device.multiprocessors,
                                    describeEnvironment({"OMP_", "GOMP_", "KMP_", "ACC_"}));
        return {device};
    }

    std::optional<DeviceInfo> target(const std::string& /*name*/) override { return {}; }

    std::unique_ptr<Device> open(const DeviceInfo& /*device*/) override { return openDevice(); }

    std::unique_ptr<Compiler> compiler(const DeviceInfo& /*device*/) override {
        return makeCompiler();
    }
};

}  // namespace
}  // namespace hone::host

std::unique_ptr<hone::Backend> hone::makeHostBackend() {
    return std::make_unique<host::HostBackend>();
}
