#include "core/schedule/energy_front.h"

#include <algorithm>
#include <cmath>

#include "core/power/energy_meter.h"

namespace hone {

void EnergyFront::complete() {
    if (m_planner.kernel().energy != EnergyFor::Contenders) return;
    for (const auto& [device, readings] : m_ledger.store().readings(m_ledger.run())) {
        for (const Reading& reading : readings)
            m_leastWatts = std::fmin(m_leastWatts, reading.watts);
    }
    std::vector<Result> doubtful;
    m_ledger.store().forEachResult(m_ledger.run(), [&](const Result& result) {
        if (result.status == Status::Ok && !result.overLimit && !hasCloseEnergy(result))
            doubtful.push_back(result);
    });
    std::ranges::sort(doubtful, {},
                      [](const Result& result) { return result.metrics[metric::Time]; });
    for (const Result& result : doubtful) {
        if (!isBeaten(result) && m_measured.insert(result.id).second) measure(result);
    }
}

bool EnergyFront::isBeaten(const Result& result) {
    const std::vector<double>& metrics = result.metrics;
    const double least = std::fmax(metrics[metric::Energy] - metrics[metric::EnergyError],
                                   m_leastWatts * metrics[metric::Time]);
    return least >
           energyToBeat(m_ledger.standard(result.configuration).front, metrics[metric::Time]);
}

void EnergyFront::measure(const Result& result) {
    m_crew.submit({.planner = &m_planner,
                   .plan = m_planner.plan(result.configuration),
                   .samples = 3,
                   .proven = true,
                   .probes = {.energy = true},
                   .mayPassOverEnergy = true});
    std::optional<Finished> finished;
    while (!(finished = m_crew.next(Seconds(0.1)))) m_tick();
    for (const Reading& reading : finished->measurement.readings)
        m_leastWatts = std::fmin(m_leastWatts, reading.watts);
    Record record = m_ledger.recorder().load(result.id);
    scoreProbes(finished->measurement, record);
    m_ledger.addActivities(*finished, result.id, true);
    m_ledger.revise(record);
    m_ledger.commit();
}

}  // namespace hone
