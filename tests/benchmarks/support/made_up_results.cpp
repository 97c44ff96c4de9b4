#include "tests/benchmarks/support/made_up_results.h"

namespace hone::benchmark {

Configuration randomConfiguration(const Run& run, std::mt19937& random) {
    Configuration configuration;
    for (const Parameter& parameter : run.parameters)
        configuration.push_back(random() % parameter.values.size());
    return configuration;
}

Result madeUpResult(Configuration configuration, double arrived, std::mt19937& random) {
    double time = std::lognormal_distribution(0.0, 0.2)(random);
    for (int rank = 1; const std::uint32_t choice : configuration)
        time *= 1 + 0.3 * (choice % 6) / rank++;
    Result result{.configuration = std::move(configuration), .arrived = arrived};
    std::vector<double>& metrics = result.metrics;
    metrics.resize(metric::BuiltinCount);
    for (double& value : metrics) value = std::uniform_real_distribution(1.0, 100.0)(random);
    metrics[metric::Time] = time;
    metrics[metric::TimeError] = time / 100;
    metrics[metric::Samples] = 7;
    metrics[metric::Bandwidth] = 900 / time;
    metrics[metric::Throughput] = 5000 / time;
    metrics[metric::Registers] = 16 + random() % 200;
    return result;
}

}  // namespace hone::benchmark
