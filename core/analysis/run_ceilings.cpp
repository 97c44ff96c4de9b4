#include "core/analysis/run_ceilings.h"

#include <nlohmann/json.hpp>

#include "core/store/database.h"
#include "core/suite/ceilings.h"
#include "core/suite/suite_json.h"

namespace hone {

std::optional<Ceilings> ceilingsOfRun(const std::filesystem::path& database, const Run& run) {
    if (auto known = knownCeilings(run.device, run.deviceName); known || !exists(database))
        return known;
    const std::shared_ptr<sqlite3> reader = sql::open(database, sql::Mode::Read);
    sql::Query row(
        reader.get(),
        "SELECT device, ceilings, started FROM run_ceilings JOIN runs ON id = run "
        "WHERE device_name = ?1 UNION ALL "
        "SELECT device, ceilings, started FROM suite_devices JOIN suite_runs ON id = run "
        "WHERE name = ?1 ORDER BY started DESC");
    for (row.with(run.deviceName); row.next();) {
        const Ceilings stored = ceilingsFromJson(Json::parse(row.view(1), nullptr, false));
        if (apiOf(row.text(0)) == apiOf(run.device) && stored.memoryBytesPerSecond > 0)
            return stored;
    }
    return std::nullopt;
}

}  // namespace hone
