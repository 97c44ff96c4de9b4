#include "backends/worker/worker.h"

#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>

#include "backends/backends.h"
#include "backends/host/compiler.h"
#include "backends/offline/offline_compiler.h"
#include "backends/sensors/sensors.h"
#include "backends/worker/device_turn.h"
#include "core/base/stopwatch.h"
#include "core/measure/runner.h"

namespace hone {
namespace {

DeviceInfo hostDevice() {
    return backendFor(Api::Host).devices().front();
}

void compileBatches(Channel& supervisor, const DeviceInfo& device) {
    // Compiling yields to measuring, and reuses its memory instead of faulting it in again.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + (device.isCpu ? 0 : 10));
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    const std::unique_ptr<Compiler> compiler =
        withOfflineCompiler(backendFor(device.api).compiler(device), device);
    // A header that the compiler found in the user's folder would escape the cache's key.
    current_path(std::filesystem::temp_directory_path());
    while (const std::optional<Message> message = supervisor.awaitMessage()) {
        const Stopwatch watch;
        const std::vector<Build>& builds = std::get<Batch>(*message).builds;
        const bool isHostReference = isHost(builds.front().language) && device.api != Api::Host;
        BatchBuilt batch{isHostReference
                             ? backendFor(Api::Host).compiler(hostDevice())->compile(builds)
                             : compiler->compile(builds)};
        batch.results.front().seconds = watch.elapsed().count();  // without this worker's start
        supervisor.send(batch);
    }
}

void runTrials(Channel& supervisor, const DeviceInfo& info, bool allowClockChanges) {
    Monitor monitor([info] { return openSensor(info); });
    const std::unique_ptr<Device> device = backendFor(info.api).open(info);
    Runner runner(
        *device, info,
        [&](const Deadline& deadline) {
            supervisor.send(deadline);
            supervisor.awaitSent();
        },
        [] { return backendFor(Api::Host).open(hostDevice()); },
        {monitor, [&] { return openProfiler(*device, info); }});
    DeviceTurns turns(info);
    while (const std::optional<Message> message = supervisor.awaitMessage()) {
        if (const auto* file = std::get_if<DataFile>(&*message)) {
            runner.workspace().addFile(file->hash, file->content);
            continue;
        }
        if (const auto* preload = std::get_if<Preload>(&*message)) {
            turns.take({}, [&] { runner.preload(preload->trial); });
            continue;
        }
        const auto& trial = std::get<Trial>(*message);
        if (!trial.knobs.empty() && !allowClockChanges) {
            throw InputError(
                "the project's parameters would change the device's clocks or power limit. Allow "
                "that with --allow-clock-changes, or with Tune > Allow Clock Changes in the "
                "window");
        }
        Measurement measurement;
        try {
            if (turns.take(trial.knobs, [&] { measurement = runner.run(trial); }))
                measurement.notes.emplace_back(
                    "Another run is using this hardware. The two take turns, so both take longer.");
        } catch (const LaunchRefused& refusal) {
            measurement = {.status = Status::LaunchError, .message = refusal.what()};
        }
        measurement.readings = monitor.takeReadings();
        std::fflush(stdout);
        supervisor.send(measurement);
    }
}

void serve(Channel& supervisor, const Message& first) {
    if (const auto* device = std::get_if<DeviceInfo>(&first)) {
        compileBatches(supervisor, *device);
    } else if (const auto* request = std::get_if<OpenDevice>(&first)) {
        DeviceInfo found = findDevice(request->id, request->language, request->compileOnly);
        found.offlineCompiler = offlineCompilerName(found);
        found.hostCompiler = hostCompilerName();
        // Compiling can begin while the device is still being opened.
        supervisor.send(found);
        if (!request->compileOnly) runTrials(supervisor, found, request->allowClockChanges);
    } else {
        supervisor.send(takeInventory());
    }
}

}  // namespace

void work(Channel& supervisor, const std::filesystem::path& scratch) {
    // A supervisor that died before this is noticed by its closed channel.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv("TMPDIR", scratch.c_str(), 1);
    try {
        if (const std::optional<Message> first = supervisor.awaitMessage())
            serve(supervisor, *first);
    } catch (const std::exception& error) {
        supervisor.send(Failure::of(error));
    }
    // To the supervisor, a worker that ends by itself has crashed.
    while (supervisor.awaitMessage()) {
    }
}

}  // namespace hone
