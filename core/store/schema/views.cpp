#include <fmt/format.h>

#include "core/measure/metric.h"
#include "core/store/schema/schema.h"

namespace hone::sql {

// One statement that a program's SQLite cannot parse closes the whole file to it, so these keep to
// old syntax: no ->> and no window functions.
std::string views() {
    std::vector<std::string> columns;
    std::string cases;
    for (const Metric& metric : builtinMetrics()) {
        cases += fmt::format(" WHEN {} THEN {}", columns.size(), metric.name);
        columns.push_back(metric.name);
    }
    const std::string metricValue = fmt::format(
        "CASE m.position{} ELSE json_extract(user_metrics, '$[' || (m.position - {}) || ']') END",
        cases, columns.size());
    return fmt::format(R"(
CREATE VIEW parameter_values AS
    SELECT r.id AS result, r.run, p.name, {choice} AS value
    FROM results r JOIN parameters p ON p.run = r.run;
CREATE VIEW metric_values AS
    SELECT r.id AS result, r.run, m.name, {metric} AS value, m.unit
    FROM results r JOIN metrics m ON m.run = r.run WHERE value IS NOT NULL;
CREATE VIEW run_results AS
    SELECT r.id AS result, r.run, kernel, label, started, device, device_name, driver, compiler,
        git_commit, problem_size,
        (SELECT json_group_object(p.name, {choice}) FROM parameters p WHERE p.run = r.run)
            AS parameters,
        status, reused, throttled, impossible, over_limit, {columns}
    FROM results r JOIN runs ON runs.id = r.run;
CREATE VIEW winners AS
    SELECT run_results.*, cold_ms, cold_error_ms, warm_ms, warm_error_ms
    FROM finalists CROSS JOIN run_results USING (result) WHERE winner;
CREATE VIEW best_results AS
    SELECT run_results.*, m.name AS objective
    FROM runs CROSS JOIN metrics m ON m.run = runs.id
        AND m.position = json_extract(objectives, '$[0]')
    CROSS JOIN run_results ON run_results.result = (
        SELECT id FROM (
            SELECT r.id, (1 - 2 * m.higher_is_better) * {metric} AS cost FROM results r
            WHERE r.run = m.run AND status = 'ok' AND NOT over_limit)
        WHERE cost IS NOT NULL ORDER BY cost, id LIMIT 1);
CREATE VIEW suite_times AS
    SELECT s.run, label, started, git_commit, kernel, variant, s.device, d.name AS device_name,
        driver, compiler, size, parameters, status, time_ms, time_error_ms,
        bytes / time_ms / 1e6 AS gb_per_s, flops / time_ms / 1e6 AS gflop_per_s
    FROM suite_results s JOIN suite_runs ON suite_runs.id = s.run
    LEFT JOIN suite_devices d ON d.run = s.run AND d.device = s.device;
)",
                       fmt::arg("choice",
                                "json_extract(choices, '$[' || "
                                "json_extract(configuration, '$[' || p.position || ']') || ']')"),
                       fmt::arg("metric", metricValue),
                       fmt::arg("columns", fmt::to_string(fmt::join(columns, ", "))));
}

}  // namespace hone::sql
