#include "core/measure/host_reference.h"

#include <fmt/core.h>

#include <cstring>

#include "core/measure/calls.h"

namespace hone {

Outputs runOnHost(Device& host, Workspace& workspace, const Launch& launch) {
    std::map<const BoundArgument*, std::unique_ptr<DeviceMemory>> copies;
    for (const BoundArgument& argument : launch.arguments) {
        if (!argument.onDevice()) continue;
        const HostBuffer& content = workspace.content(argument, launch);
        auto& copy = copies[&argument] = host.allocate(content.wholeBytes(), Placement::Device);
        if (!copy)
            throw LaunchRefused(
                fmt::format("the host has no room for '{}'", argument.definition.name));
        host.write(*copy, content.whole(), content.wholeBytes());
    }
    workspace.setSymbols(launch, host);
    for (const Call& call :
         makeCalls(launch, launch.checkedReps,
                   [&](const BoundArgument& argument) { return copies.at(&argument).get(); }))
        host.launch(call);

    Outputs outputs;
    for (auto& [argument, copy] : copies) {
        const char* before = workspace.content(*argument, launch).whole();
        const auto changed = [&, after = copy->hostAddress()](std::size_t offset,
                                                              std::size_t bytes) {
            return std::memcmp(before + offset, after + offset, bytes) != 0;
        };
        const std::string& name = argument->definition.name;
        if (changed(0, guardBytes) || changed(guardBytes + argument->bytes(), guardBytes))
            throw DeviceFault(fmt::format("it wrote outside '{}'", name));
        if (!argument->isWritten() && changed(guardBytes, argument->bytes()))
            throw DeviceFault(fmt::format("it wrote '{}', which is read-only", name));
        if (argument->needsReference()) {
            HostBuffer after(argument->bytes());
            host.read(*copy, guardBytes, argument->bytes(), after.content());
            outputs.emplace(argument - launch.arguments.data(), std::move(after));
        }
        copy.reset();
    }
    return outputs;
}

}  // namespace hone
