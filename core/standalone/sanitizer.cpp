#include "core/standalone/sanitizer.h"

#include "core/base/command.h"
#include "core/base/temporary_folder.h"
#include "core/base/toolkits.h"
#include "core/remote/device_name.h"
#include "core/standalone/standalone.h"

namespace hone {

std::vector<SanitizerVerdict> sanitize(const Kernel& kernel, const Configuration& configuration,
                                       const std::string& device,
                                       std::span<const std::string> tools, Control& control) {
    if (!DeviceName(device).place.empty())
        throw InputError("compute-sanitizer needs a device of this machine");
    const std::filesystem::path sanitizer = findToolkitProgram("compute-sanitizer", cudaFolders());
    if (sanitizer.empty())
        throw Error("compute-sanitizer is not installed; it comes with the CUDA toolkit");
    const TemporaryFolder folder;
    const Standalone standalone =
        writeStandalone(kernel, configuration, device, folder.path(), control);
    if (standalone.api != Api::Cuda) throw InputError("compute-sanitizer needs a CUDA device");
    const std::filesystem::path program = buildStandalone(standalone, control);
    std::vector<SanitizerVerdict> verdicts;
    for (const std::string& tool : tools) {
        const CommandOutput output =
            runProgram({{sanitizer, "--tool", tool, "--error-exitcode", "1", "--print-limit", "5",
                         "--show-backtrace", "device", program},
                        folder.path(),
                        60 * kernel.timeout,
                        [&] { return control.stopped(); }});
        if (control.stopped()) throw Stopped();
        std::string report = output.out + output.err;
        if (!output.failure.empty() && !output.failure.starts_with("exit status"))
            report += output.failure + "\n";
        verdicts.push_back({tool, output.failure.empty(), std::move(report)});
    }
    return verdicts;
}

}  // namespace hone
