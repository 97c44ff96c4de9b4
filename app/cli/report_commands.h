#pragma once

#include <array>
#include <map>

#include "app/cli/commands.h"

namespace hone::cli {

/// What to plot or report on, as in Subject.
struct SubjectArguments {
    std::string database;
    /// By Subject::Kind; at most one is set.
    std::array<std::optional<std::int64_t>, 4> ids;
    std::vector<std::string> baseline;
    std::string filter;
    std::optional<std::int64_t> result;
};

struct PlotArguments {
    SubjectArguments subject;
    /// Empty for all.
    std::string plot;
    std::string output;
    bool list = false;
    std::map<std::string, std::string> choices;
    std::optional<std::pair<double, double>> range;
    std::string format;
    int width = 900;
    int height = 0;
    std::string theme;
};

struct ReportArguments {
    SubjectArguments subject;
    std::string output;
    /// The base of a comparison: a database, or the number of a run in the subject's.
    std::string against;
    std::string threshold = "0";
    std::size_t repeats = 1;
};

int plotCommand(const PlotArguments& arguments);
int reportCommand(const ReportArguments& arguments);

}  // namespace hone::cli
