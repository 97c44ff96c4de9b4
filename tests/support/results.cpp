#include "tests/support/results.h"

#include <cmath>

namespace hone::test {

Run madeUpRun() {
    const auto whole = [](std::int64_t number) { return Value{number}; };
    return {.kernel = "made_up",
            .parameters = {{"block", {whole(256), whole(32), whole(64)}},
                           {"layout", {{std::string("rows")}, {std::string("<b>tiles</b>")}}}},
            .metrics = builtinMetrics()};
}

Result madeUpResult(Row row, double milliseconds) {
    Result result{.id = 10 * (std::int64_t{row} + 1),
                  .configuration = {row % 3, row % 2},
                  .status = std::isnan(milliseconds) ? Status::Wrong : Status::Ok,
                  .metrics = std::vector<double>(metric::BuiltinCount, NAN),
                  .arrived = 0.5 * row};
    result.metrics[metric::Time] = milliseconds;
    result.metrics[metric::Bandwidth] = 100 / milliseconds;
    result.metrics[metric::Registers] = 16 + row % 5;
    return result;
}

ResultTable madeUpTable(const std::vector<double>& milliseconds, Run run) {
    ResultTableBuilder builder(std::move(run));
    for (Row row = 0; row < milliseconds.size(); ++row) {
        builder.put(madeUpResult(row, milliseconds[row]));
    }
    return builder.snapshot();
}

}  // namespace hone::test
