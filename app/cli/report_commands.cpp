#include "app/cli/report_commands.h"

#include <fmt/core.h>

#include "app/cli/common.h"
#include "core/base/files.h"
#include "core/report/report.h"

namespace hone::cli {
namespace {

Subject storedSubject(const SubjectArguments& arguments, const std::string& plot = {}) {
    const auto given =
        std::ranges::find_if(arguments.ids, [](const auto& id) { return id.has_value(); });
    Subject subject =
        given == arguments.ids.end()
            ? newestSubject(arguments.database, plot)
            : Subject{arguments.database, static_cast<Subject::Kind>(given - arguments.ids.begin()),
                      given->value_or(0)};
    subject.baseline = arguments.baseline;
    subject.filter = arguments.filter;
    subject.result = arguments.result;
    return subject;
}

std::optional<PictureFormat> pictureFormatNamed(std::string_view name) {
    const auto found = std::ranges::find(pictureFormatNames, name);
    if (found == pictureFormatNames.end()) return std::nullopt;
    return static_cast<PictureFormat>(found - pictureFormatNames.begin());
}

/// Of one plot's file, or of the files in a folder.
PictureFormat formatOfOutput(const PlotArguments& arguments) {
    const std::string extension = std::filesystem::path(arguments.output).extension();
    const auto byName = pictureFormatNamed(lowerCase(extension.empty() ? "" : extension.substr(1)));
    const auto byOption = pictureFormatNamed(arguments.format);
    if (arguments.plot.empty()) {
        if (byName) throw InputError("name the plot to draw into this file; --list shows them");
        if (!arguments.choices.empty() || arguments.range)
            throw InputError("-x, -y, --of and --range need the name of a plot");
        return byOption.value_or(PictureFormat::Png);
    }
    if (!byName) throw InputError({arguments.output}, "the name must end in .png, .svg or .pdf");
    if (byOption && byOption != byName)
        throw InputError({arguments.output}, "the name and --format disagree");
    return *byName;
}

void keepOnlyNamed(std::vector<Plot>& plots, const std::string& name, Subject::Kind kind) {
    std::vector<std::string> names(plots.size());
    std::ranges::transform(plots, names.begin(), &Plot::name);
    std::erase_if(plots, [&](const Plot& plot) { return plot.name != name; });
    if (!plots.empty()) return;
    throw InputError(
        fmt::format("a {} has no plot '{}', but has {}", nameOf(kind), name, join(names, ", ")));
}

void listPlots(const Subject& subject, std::span<const Plot> plots) {
    std::vector<std::vector<std::string>> rows;
    for (const Plot& plot : plots) {
        rows.push_back({plot.name});
        for (const PlotChoice& choice : plot.choices) {
            if (choice.values.empty()) continue;
            if (rows.back().size() > 1) rows.push_back({""});
            std::vector<std::string> values = choice.values;
            values[choice.usual()] = "[" + values[choice.usual()] + "]";
            rows.back().push_back((choice.name.size() > 1 ? "--" : "-") + choice.name);
            rows.back().push_back(join(values, " "));
        }
    }
    fmt::print("Plots of {} {}, with their choices and [defaults]\n{}", nameOf(subject.kind),
               subject.id, formatTable(rows));
}

hone::Report comparisonReport(const ReportArguments& arguments) {
    const auto& [run, suite, profile, timeline] = arguments.subject.ids;
    const ComparedSource latest{arguments.subject.database, suite ? suite : run, suite.has_value()};
    ComparedSource base{arguments.against, {}, latest.suite};
    std::vector<std::string> numbers = arguments.subject.baseline;
    if (!exists(base.database) && numberIn(arguments.against)) {
        base.database = latest.database;
        numbers.push_back(arguments.against);
    }
    if (!numbers.empty()) base.run = numberIn(numbers.front());
    if (numbers.size() != (base.run ? 1 : 0))
        throw InputError("a comparison takes one number of a base run");
    if (arguments.repeats > 1 && (base.run || latest.run))
        throw InputError("--repeats is for the latest runs, and not for numbered ones");
    return reportOnComparison(base, latest,
                              {parseThreshold(arguments.threshold), arguments.repeats});
}

}  // namespace

int plotCommand(const PlotArguments& arguments) {
    if (!arguments.list && arguments.output.empty())
        throw InputError("give -o with a file for one plot or a folder for all, or --list");
    const bool all = arguments.plot.empty();
    const PictureFormat format = arguments.list ? PictureFormat() : formatOfOutput(arguments);
    const Subject subject = storedSubject(arguments.subject, arguments.plot);
    std::vector<Plot> plots = plotsOf(subject);
    if (!all) keepOnlyNamed(plots, arguments.plot, subject.kind);
    if (arguments.list) {
        listPlots(subject, plots);
        return 0;
    }

    const std::filesystem::path output = arguments.output;
    refuseDatabaseAsOutput(output);
    if (all && exists(output) && !is_directory(output))
        throw InputError({output}, "all plots go into a folder, and this is a file");
    const PlotRequest request{
        arguments.choices,
        arguments.range,
        {format, arguments.width, arguments.height, arguments.theme == "dark"}};
    std::vector<Picture> pictures;
    std::vector<std::filesystem::path> files;
    for (const Plot& plot : plots) {
        Picture picture = pictureOf(plot, request);
        if (picture.empty()) {
            fmt::print(stderr, "{} is empty: {}\n", plot.name, picture.figures.front().emptyText);
            continue;
        }
        const std::string_view extension = pictureFormatNames.at(static_cast<std::size_t>(format));
        files.push_back(all ? output / fmt::format("{}.{}", plot.name, extension) : output);
        refuseDatabaseAsOutput(files.back());
        pictures.push_back(std::move(picture));
    }
    const std::vector<std::string> contents = drawPictures(pictures);
    if (contents.empty()) return exitFailed;
    if (all) create_directories(output);
    for (std::size_t at = 0; at < files.size(); ++at) {
        writeFile(files[at], contents[at]);
        fmt::print("{}\n", files[at].string());
    }
    return 0;
}

int reportCommand(const ReportArguments& arguments) {
    if (!arguments.output.empty()) checkReportFile(arguments.output);
    const hone::Report report = arguments.against.empty()
                                    ? reportOn(storedSubject(arguments.subject))
                                    : comparisonReport(arguments);
    if (!report.shortfall.empty()) fmt::print(stderr, "note: {}\n", report.shortfall);
    if (arguments.output.empty()) {
        fmt::print("{}", report.html);
    } else {
        writeFile(arguments.output, report.html);
    }
    return 0;
}

}  // namespace hone::cli
