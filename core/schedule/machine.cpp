#include "core/schedule/machine.h"

#include <fmt/core.h>

#include "core/base/stopwatch.h"
#include "core/remote/device_name.h"

namespace hone {

Machine::Machine(Control& control, std::string place)
    : m_control(control), m_place(std::move(place)) {
    if (m_place.empty()) {
        m_local.emplace(supervisorRole);
    } else {
        m_remote.emplace(m_place, control);
    }
}

DeviceInfo Machine::open(OpenDevice request) {
    request.id = DeviceName(request.id).local;
    try {
        auto device = ask<DeviceInfo>(request);
        device.id = deviceAt(m_place, device.id);
        device.hardware = deviceAt(m_place, device.hardware);
        return device;
    } catch (const InputError& error) {
        if (m_place.empty()) throw;
        throw InputError({m_place}, error.cause());
    }
}

Inventory Machine::inventory() {
    auto found = ask<Inventory>(ListDevices{});
    for (DeviceInfo& device : found.devices) device.id = deviceAt(m_place, device.id);
    return found;
}

std::optional<Message> Machine::receive(std::optional<Seconds> limit) {
    const Stopwatch waited;
    while (true) {
        if (m_control.stopped()) throw Stopped();
        if (m_control.paused() != m_paused) {
            m_paused = !m_paused;
            send(Pause{m_paused});
            return {};
        }
        if (std::optional<Message> message = channel().receive()) {
            if (const auto* failure = std::get_if<Failure>(&*message)) failure->raise();
            return message;
        }
        if (channel().closed()) {
            throw MachineLost(m_remote ? fmt::format("the connection to {} was lost: {}", m_place,
                                                     m_remote->lastWords())
                                       : "Hone's supervisor process ended unexpectedly");
        }
        if (limit && waited.elapsed() >= *limit) return {};
        awaitAny(std::array{this}, limit ? std::optional(*limit - waited.elapsed()) : std::nullopt);
    }
}

void Machine::awaitAny(std::span<Machine* const> machines, std::optional<Seconds> limit) {
    Control& control = machines.front()->m_control;
    std::vector interests{pollfd{control.descriptor(), POLLIN, 0}};
    for (Machine* machine : machines) interests.push_back(machine->channel().interest());
    hone::awaitAny(interests, limit);
    if (interests.front().revents != 0) control.acknowledge();
}

}  // namespace hone
