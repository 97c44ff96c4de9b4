#include "app/gui/devices.h"

#include "core/remote/allocation.h"
#include "core/remote/device_name.h"
#include "core/remote/hosts.h"
#include "core/schedule/inspect.h"

namespace hone {
namespace {

std::vector<std::string> listedMachines(const Control& /*control*/) {
    std::vector<std::string> names;
    for (const Host& host : knownHosts()) names.push_back(host.name);
    return names;
}

}  // namespace

Devices::Devices() {
    ask(m_places.front());
}

Devices::~Devices() {
    m_control.stop();
    m_work.clear();
}

QString Devices::titleOf(const DeviceInfo& device) {
    return QString::fromStdString(device.id + "  " + device.name);
}

void Devices::lookAgain() {
    ask(m_places.front());
    publish();
}

void Devices::inBackground(std::function<Delivery()> work) {
    m_work.remove_if([](const std::future<void>& each) {
        return each.wait_for(Seconds(0)) == std::future_status::ready;
    });
    m_work.push_back(std::async(std::launch::async, [this, work = std::move(work)] {
        QMetaObject::invokeMethod(this, work(), Qt::QueuedConnection);
    }));
}

void Devices::ask(Place& place) {
    if (std::exchange(place.isBeingAsked, true)) return;
    inBackground([this, name = place.name]() -> Delivery {
        Place answer{name};
        try {
            answer.inventory = listDevicesAt(name, m_control);
        } catch (const std::exception& error) {
            answer.fault = QString::fromUtf8(error.what());
        }
        return [this, answer] { adopt(answer); };
    });
}

void Devices::findOthers() {
    inBackground([this]() -> Delivery {
        std::vector<std::string> names;
        std::vector<std::string> faults;
        for (const auto list : {listedMachines, allocatedPlaces}) {
            try {
                std::ranges::move(list(m_control), std::back_inserter(names));
            } catch (const std::exception& error) {
                faults.emplace_back(error.what());
            }
        }
        return [this, names, faults] { adoptOthers(names, faults); };
    });
}

void Devices::adoptOthers(const std::vector<std::string>& names, std::vector<std::string> faults) {
    if (names.empty() && faults.empty() && m_places.size() == 1 && m_listFaults.empty()) return;
    std::vector<Place> places{m_places.front()};
    for (const std::string& name : names) {
        if (std::ranges::count(places, name, &Place::name) > 0) continue;
        const auto known = std::ranges::find(m_places, name, &Place::name);
        ask(places.emplace_back(known != m_places.end() ? *known : Place{name}));
    }
    m_places = std::move(places);
    m_listFaults = std::move(faults);
    for (const std::string& fault : m_listFaults) emit noted(QString::fromStdString(fault));
    publish();
}

void Devices::adopt(const Place& answer) {
    const auto place = std::ranges::find(m_places, answer.name, &Place::name);
    // It has left the settings meanwhile.
    if (place == m_places.end()) return;
    *place = answer;
    if (answer.name.empty()) findOthers();
    if (!answer.fault.isEmpty()) emit noted(answer.fault);
    publish();
}

void Devices::publish() {
    m_inventory = {.missing = m_places.front().inventory.missing};
    std::ranges::copy(m_listFaults, std::back_inserter(m_inventory.missing));
    for (const Place& place : m_places)
        std::ranges::copy(place.inventory.devices, std::back_inserter(m_inventory.devices));
    emit changed();
}

std::string automaticElsewhere(const Inventory& inventory, Language language) {
    const auto best =
        std::ranges::min_element(inventory.devices, {}, [language](const DeviceInfo& device) {
            return std::tuple(!runsOn(language, device.api), device.isCpu,
                              !DeviceName(device.id).place.empty(),
                              device.api != nativeApi(language));
        });
    const bool isElsewhere = best != inventory.devices.end() && runsOn(language, best->api) &&
                             !DeviceName(best->id).place.empty();
    return isElsewhere ? best->id : "";
}

}  // namespace hone
