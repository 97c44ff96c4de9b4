#include "app/cli/options/options.h"
#include "app/cli/report_commands.h"
#include "core/report/picture.h"

namespace hone::cli {
namespace {

void addStoredSubject(CLI::App& command, SubjectArguments& subject, bool withTimelines) {
    command.add_option("database", subject.database, "A results file (NAME.hone.db)")->required();
    std::vector<CLI::Option*> kinds{
        command.add_option("--run", subject.ids[0], "This run; the newest by default"),
        command.add_option("--suite", subject.ids[1], "This suite run"),
        command.add_option("--profile", subject.ids[2], "This profile or thread trace")};
    if (withTimelines)
        kinds.push_back(command.add_option("--timeline", subject.ids[3], "This imported timeline"));
    for (std::size_t at = 0; at < kinds.size(); ++at) {
        for (CLI::Option* earlier : std::span(kinds).first(at)) kinds[at]->excludes(earlier);
    }
    command
        .add_option("--baseline", subject.baseline,
                    "The number of another run or profile to overlay; for a suite run, also a "
                    "variant or a device")
        ->allow_extra_args(false);
    command.add_option("--filter", subject.filter, "Only the results for which this holds")
        ->type_name("EXPRESSION");
}

void addPlotOptions(CLI::App& command, PlotArguments& arguments) {
    addStoredSubject(command, arguments.subject, true);
    command.add_option("plot", arguments.plot, "The plot's name; all plots by default");
    CLI::Option* output = command.add_option(
        "-o,--output", arguments.output, "FILE.png, FILE.svg or FILE.pdf; for all plots, a folder");
    command.add_flag("--list", arguments.list, "Name the plots and their choices")
        ->excludes(output);
    const auto addChoice = [&](const char* option, const char* name, const char* purpose) {
        command.add_option_function<std::string>(
            option,
            [&arguments, name](const std::string& value) { arguments.choices[name] = value; },
            purpose);
    };
    addChoice("-x", "x", "The parameter or metric across");
    addChoice("-y", "y", "The parameter or metric upwards");
    addChoice("--of", "of", "Of a suite run: the roofline's device, or the kernel that scales");
    command.add_option("--result", arguments.subject.result, "Select the result with this number");
    command
        .add_option_function<std::pair<double, double>>(
            "--range", [&arguments](const auto& range) { arguments.range = range; },
            "Zoom the x axis; times in the plot's ms, s or cycles")
        ->type_name("LOW HIGH");
    command.add_option("--format", arguments.format, "Of the files in a folder; png by default")
        ->check(CLI::IsMember(
            std::vector<std::string>(pictureFormatNames.begin(), pictureFormatNames.end())));
    const CLI::Range pixels(smallestPicture, largestPicture);
    command
        .add_option("--width", arguments.width, "900 pixels by default; a PNG has twice as many")
        ->check(pixels);
    command.add_option("--height", arguments.height, "By default, one that suits the plot")
        ->check(pixels);
    command.add_option("--theme", arguments.theme, "light by default")
        ->check(CLI::IsMember({"light", "dark"}));
}

void addReportOptions(CLI::App& command, ReportArguments& arguments) {
    addStoredSubject(command, arguments.subject, false);
    command.add_option("-o,--output", arguments.output, "FILE.html; standard output by default");
    CLI::Option* against =
        command
            .add_option("--against", arguments.against,
                        "Report a comparison with this database, or with the run of this number")
            ->type_name("OTHER")
            ->excludes("--profile", "--filter");
    command.add_option("--threshold", arguments.threshold, "Pass smaller changes, such as 5%")
        ->type_name("PERCENT")
        ->needs(against);
    command
        .add_option("--repeats", arguments.repeats,
                    "So many of each side's latest runs are of the same code")
        ->check(CLI::Range(1, 1000))
        ->needs(against);
}

}  // namespace

void addReportCommands(CommandLine& line) {
    line.add("plot", "Draw the window's plots as PNG, SVG or PDF", addPlotOptions, plotCommand);
    line.add("report", "Write a run, a suite run or a comparison as one HTML file",
             addReportOptions, reportCommand);
}

}  // namespace hone::cli
