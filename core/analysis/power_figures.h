#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// What a run's sensors saw, and what its devices were doing meanwhile.
struct PowerLog {
    /// By device, in the order of time.
    std::map<std::string, std::vector<Reading>> readings;
    /// Only those that were spent on a result, in the order of time.
    std::vector<Activity> activities;
};

PowerLog readPowerLog(const std::filesystem::path& database, const Run& run);

/// Plots to stack over one time axis: the configurations and throttle reasons, then power, clocks
/// and temperature, as far as the sensors have them. The first has the sheet of them all.
std::vector<Figure> powerFigures(const PowerLog& log, const Dataset& data,
                                 const Viewport& viewport);

/// The result that a device was working on at that time; on any device for an empty name.
std::optional<Row> resultAtTime(const PowerLog& log, const ResultTable& table, double seconds,
                                std::string_view device = {});
/// The device of a lane in the first of the figures; empty for a lane of throttle reasons.
std::string deviceOfLane(const PowerLog& log, double lane);

}  // namespace hone
