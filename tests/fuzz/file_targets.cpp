// The readers of other tools' files, and of the blobs that Hone makes of them. What a reader
// accepts also goes through the code that shows and exports it.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/analysis/wave_chart.h"
#include "core/exchange/csv.h"
#include "core/exchange/export.h"
#include "core/import/import_results.h"
#include "core/import/t1_project.h"
#include "core/profile/profile_export.h"
#include "core/profile/wave_blobs.h"
#include "core/project/load.h"
#include "core/store/schema/schema.h"
#include "core/trace/thread/thread_trace.h"
#include "core/trace/timeline/scratch.h"
#include "core/trace/timeline/timeline_export.h"
#include "core/trace/timeline/timeline_figure.h"
#include "core/trace/timeline/timeline_store.h"
#include "core/trace/timeline/trace_file.h"
#include "tests/fuzz/target.h"

namespace hone::fuzz {
namespace {

namespace fs = std::filesystem;

/// Makes a finding of a refusal, for work on what has been accepted.
template <class Work>
auto withoutRefusal(const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw std::logic_error(std::string("what was accepted is now refused: ") + error.what());
    }
}

void readResults(std::string_view bytes) {
    for (const auto& [run, records] : readResultFile(scratchFile("results", bytes)).runs) {
        for (const Record& record : records) {
            const Result& result = record.result;
            require(result.metrics.size() == run.metrics.size(), "a result has each metric");
            require(result.configuration.size() == run.parameters.size() &&
                        toJson(run, result).is_object(),
                    "a result has a value for each parameter");
            require(!costOf(run, result) || !(result.metrics[metric::Time] <= 0),
                    "a winner's time is positive");
        }
    }
}

const Target cache("tuner_cache", readResults);
const Target t4("t4", readResults);
const Target ktt("ktt", readResults);
const Target wisdom("wisdom", readResults);

const Target importAndExport("import_and_export", [](std::string_view bytes) {
    const fs::path file = scratchFile("results", bytes);
    const std::size_t count = readResultFile(file).runs.front().records.size();
    const fs::path database = fs::path(file).replace_filename("results.hone.db");
    for (const char* suffix : {"", "-wal", "-shm"}) fs::remove(database.string() + suffix);
    const Run run = withoutRefusal([&] {
        return importResults({&file, 1}, database)[0].runs[0].run;
    });
    const Store store(database);
    const auto exported = [&](const char* format) {
        std::ostringstream out;
        exportRuns(store, {&run, 1}, format, out);
        return out.str();
    };
    const auto readBack = [&](const std::string& text) {
        withoutRefusal([&] {
            require(readResultFile(scratchFile("again", text)).runs[0].records.size() == count,
                    "an export has all results");
        });
    };
    withoutRefusal([&] {
        require(Json::accept(exported("json")) && !exported("csv").empty(), "an export is valid");
        readBack(exported("t4"));
    });
    // These three cannot hold every run.
    readBack(exported("cache"));
    exported("header");
    exported("wisdom");
});

const Target t1Conversion("t1_conversion", [](std::string_view bytes) {
    const fs::path file = scratchFile("conversion/k.json", bytes);
    const fs::path project = fs::path(file).replace_extension(".hone.toml");
    fs::remove(project);
    convertT1(file, project);
    const Kernel converted =
        withoutRefusal([&] { return loadKernel(project, {.spaceOnly = true}); });
    const Kernel original = loadKernel(file, {.spaceOnly = true});
    require(std::ranges::equal(converted.parameters, original.parameters, {}, &Parameter::values,
                               &Parameter::values),
            "a converted project has the same parameters");
});

const Target configurationsCsv("configurations_csv", [](std::string_view bytes) {
    static const std::vector<Parameter> parameters{
        {"tile", {{1}, {2}, {1000}, {0.5}}},
        {"type", {{std::string("a,\"b\"")}, {std::string("=1")}, {std::string()}, {true}}},
        {"Tile", {{7}}}};
    const std::vector<Configuration> read = readConfigurations(bytes, parameters, "");
    std::string table = csvHeader(parameters);
    for (const Configuration& one : read) table += "\n" + csvRow(parameters, one);
    require(withoutRefusal([&] { return readConfigurations(table, parameters, ""); }) == read,
            "configurations survive being written and read");
});

void chartWaves(Profile profile) {
    const WaveChart chart(std::make_shared<const Profile>(std::move(profile)));
    static_cast<void>(chart.figures({}, RowSet(std::array<Row, 2>{0, 1})));
    static_cast<void>(chart.figures({.zoom = Region{{100, 300}}}));
    static_cast<void>(chart.instructionAt(200, 0));
}

void showThreadTrace(Profile profile) {
    const std::size_t instructions = profile.listing.instructions.size();
    withoutRefusal([&] {
        require(!jsonText(comparisonJson(profile, profile)).empty() &&
                    !instructionCsv(profile.listing).empty(),
                "a trace can be reported");
        for (const Wave& wave : profile.waves.traced) {
            require(unpackExecutions(packed(wave.executions), instructions).size() ==
                            wave.executions.size() &&
                        unpackWaits(packed(wave.waits), instructions).size() == wave.waits.size(),
                    "a wave can be stored");
        }
        chartWaves(std::move(profile));
    });
}

const Target statisticsCsv("statistics_csv", [](std::string_view bytes) {
    showThreadTrace(readThreadTrace(scratchFile("stats.csv", bytes)));
});

/// Form feeds part the files. The folder is there twice, so that dispatches are added up.
const Target decodedFolder("decoded_folder", [](std::string_view bytes) {
    constexpr std::array names{"filenames.json", "code.json",     "w0.json",       "w1.json",
                               "occupancy.json", "realtime.json", "snapshots.json"};
    std::vector<std::string_view> contents = split(bytes, '\f');
    contents.resize(names.size(), "{}");
    fs::path parent;
    for (const fs::path folder : {"decoded/1", "decoded/2"}) {
        parent = scratchFile(folder / "k.hip", "a();\nb();\n").parent_path().parent_path();
        for (std::size_t at = 0; at < names.size(); ++at)
            scratchFile(folder / names.at(at), contents[at]);
    }
    showThreadTrace(readThreadTrace(parent));
});

/// Form feeds part a wave's states, executions and waits, and the occupancy.
const Target waveBlobs("wave_blobs", [](std::string_view bytes) {
    std::vector<std::string_view> blobs = split(bytes, '\f');
    blobs.resize(4);
    Profile profile;
    profile.listing = {.functions = {"k"},
                       .instructions = {{.text = "global_load_dword"}, {.text = "s_waitcnt"}}};
    Wave& wave = profile.waves.traced.emplace_back();
    wave.end = 400;
    wave.states = unpackStates(blobs[0]);
    wave.executions = unpackExecutions(blobs[1], 2);
    wave.waits = unpackWaits(blobs[2], 2);
    profile.waves.occupancy = unpackEvents(blobs[3]);
    chartWaves(std::move(profile));
});

/// Returns it as JSON.
std::string showTimeline(const Timeline& timeline) {
    static_cast<void>(traceFigure(timeline, {}));
    static_cast<void>(traceFigure(timeline, {.zoom = Region{{0, 0.01}}}));
    std::ostringstream out;
    writePerfetto(timeline, out);
    return out.str();
}

void readTrace(std::string_view bytes) {
    const auto timeline = readTimeline(scratchFile("trace", bytes));
    WorkTotal kernels;
    for (const BreakdownLine& line : timeline->breakdown()) {
        if (line.kind == LaneKind::Kernel)
            kernels = {kernels.count + line.count, kernels.nanoseconds + line.total};
    }
    require(kernels == timeline->summary().kernels, "a breakdown has all kernels");
    withoutRefusal([&] {
        require(readTimeline(scratchFile("again", showTimeline(*timeline)))->summary().kernels ==
                    kernels,
                "an exported timeline has the same kernels");
    });
}

const Target chromeJson("chrome_json", readTrace);
const Target rocprofCsv("rocprof_csv", readTrace);
const Target nsightSqlite("nsight_sqlite", readTrace);

const Target gzip("gzip", [](std::string_view bytes) {
    const fs::path file = scratchFile("packed", bytes);
    const std::string text = readUnpacked(file);
    require(TraceFile(file).locate(text.size()).line == 1 + std::ranges::count(text, '\n'),
            "a second reading gives the same lines");
});

/// Form feeds part a chunk of kernels, a chunk of a counter, and a page of names.
const Target timelineBlobs("timeline_blobs", [](std::string_view bytes) {
    std::vector<std::string_view> blobs = split(bytes, '\f');
    blobs.resize(3);
    const std::shared_ptr<sqlite3> database = openScratch();
    sql::execute(database.get(), sql::timelineTables);
    sql::execute(database.get(),
                 "INSERT INTO timeline_lanes VALUES (0, 0, 'kernel', 0, '', '', 1, 1 << 31, 0, 0), "
                 "(0, 1, 'counter', 0, '', 'power', 1, 1 << 31, 0, 9)");
    sql::Query chunk(database.get(), "INSERT INTO timeline_chunks VALUES (0, ?, 0, 31, 0, 1e6, ?)");
    for (const int lane : {0, 1}) chunk.with(lane, sql::Blob{blobs[lane]}).next();
    sql::Query(database.get(), "INSERT INTO timeline_names VALUES (0, 0, ?)")
        .with(sql::Blob{blobs[2]})
        .next();
    require(Json::accept(showTimeline(Timeline(database, {.length = 1'000'000, .events = 1}))),
            "an export is valid");
});

}  // namespace
}  // namespace hone::fuzz
