#include "core/report/sections.h"

namespace hone {
namespace {

Sheet sheetOfDevices(const SuiteRun& run) {
    Sheet sheet{{"Device", "Name", "Driver", "Compiler", "Memory", "Cache", "float64", "float32",
                 "float16"}};
    const auto rate = [](double perSecond, const char* unit) {
        return figureCell(formatQuantity(perSecond / 1e9, unit));
    };
    for (const auto& [id, name, driver, compiler, ceilings] : run.devices) {
        sheet.lines.push_back({{id},
                               {name},
                               {driver},
                               {compiler},
                               rate(ceilings.memoryBytesPerSecond, "GB/s"),
                               rate(ceilings.cacheBytesPerSecond, "GB/s"),
                               rate(ceilings.float64Rate, "GFLOP/s"),
                               rate(ceilings.float32Rate, "GFLOP/s"),
                               rate(ceilings.float16Rate, "GFLOP/s")});
    }
    return sheet;
}

/// One for each device or kernel.
std::vector<HtmlPage::Shown> everySuitePlot(const std::shared_ptr<const SuiteReport>& suite) {
    std::vector<HtmlPage::Shown> shown;
    for (const Plot& plot : plotsOfSuite(suite)) {
        if (plot.choices.empty()) {
            shown.push_back({plot});
            continue;
        }
        for (const std::string& value : plot.choices.front().values) {
            shown.push_back({plot, {{"of", value}}});
            shown.back().plot.title += " of " + value;
        }
    }
    return shown;
}

}  // namespace

void addSuite(HtmlPage& page, const std::shared_ptr<const SuiteReport>& suite) {
    page.section("Run");
    page.facts({{"Started", suite->run.started}, {"Speed-up over", nameOf(suite->baseline)}});
    page.table(sheetOfDevices(suite->run));
    page.section("Results");
    page.table(resultSheet(*suite));
    page.plots(everySuitePlot(suite), "Plots");
}

}  // namespace hone
