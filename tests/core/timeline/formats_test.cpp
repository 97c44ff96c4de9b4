#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <sstream>

#include "core/base/files.h"
#include "core/schedule/control.h"
#include "core/store/recorder.h"
#include "core/trace/timeline/run_timeline.h"
#include "core/trace/timeline/scratch.h"
#include "core/trace/timeline/timeline_export.h"
#include "core/trace/timeline/timeline_store.h"
#include "core/trace/timeline/trace_file.h"
#include "tests/support/environment.h"
#include "tests/support/results.h"

using namespace hone;
using Catch::Contains;

namespace {

// Out of order, with a double's rounding in reach, and names that come after their events.
const std::string chromeEvents = R"(
{"ph":"X","cat":"kernel","name":"a<\"é\">","pid":0,"tid":7,"ts":1712195495505582.988,"dur":4.928},
{"args":{"name":"no","grid":[{"ph":"X"}]},"cat":"kernel","dur":2,"name":"b","ph":"X","pid":0,"tid":8,"ts":1712195495505586.001},
{"ph":"E","pid":0,"tid":7,"ts":1712195495505601.001},
{"ph":"B","cat":"gpu, Kernel","name":"b","pid":0,"tid":7,"ts":1712195495505600},
{"ph":"X","cat":"gpu_memcpy","name":"=copy","pid":0,"tid":7,"ts":"1712195495505580","dur":1,"args":{"bytes":64}},
{"ph":"X","cat":"cpu_op","name":"inner","pid":"host","tid":1,"ts":1712195495505570,"dur":1},
{"ph":"X","cat":"cpu_op","name":"outer","pid":"host","tid":1,"ts":1712195495505570,"dur":9},
{"ph":"C","name":"Power","pid":0,"ts":1712195495505575,"args":{"W":250.5}},
{"args":{"W":90},"ph":"C","name":"Power","pid":0,"ts":1712195495505571},
{"ph":"f","id":1,"pid":0,"tid":7,"ts":1},
{"ph":"M","name":"process_labels","pid":0,"args":{"labels":"GPU 0"}},
{"ph":"M","name":"process_name","pid":0,"args":{"name":"python"}},
{"ph":"M","name":"thread_name","pid":0,"tid":7,"args":{"name":"stream 7 "}})";

const std::string chromeTrace =
    R"({"before":[{"ph":"X"}],"traceEvents":[)" + chromeEvents + R"(],"after":[{"ph":"X"}]})";

const std::string kernelTable =
    "\"Kind\",\"Agent_Id\",\"Queue_Id\",\"Kernel_Name\",\"Start_Timestamp\",\"End_Timestamp\","
    "\"Grid_Size_X\"\n"
    "\"KERNEL_DISPATCH\",\"Agent 4\",1,\"f<1, \"\"x\"\">\",9007199254740993,9007199254741000,64\n"
    "\"KERNEL_DISPATCH\",\"Agent 4\",2,\"g\",9007199254741010,9007199254741013,64\n";

struct Traces : test::TempFolder {
    std::filesystem::path database = path() / "t.db";

    std::shared_ptr<const Timeline> read(std::string_view content) {
        return readTimeline(write("trace é", content));
    }

    std::string gzipped(std::string_view content) {
        REQUIRE(std::system(fmt::format("gzip -f '{}'", write("z", content).string()).c_str()) ==
                0);
        return readFile(path() / "z.gz");
    }

    std::string sqliteOf(const std::string& statements) {
        const auto scratch = openScratch();
        sql::execute(scratch.get(), statements + "; COMMIT");
        remove(path() / "made");
        sql::Query(scratch.get(), "VACUUM INTO ?").with((path() / "made").string()).next();
        return readFile(path() / "made");
    }

    std::string nsightExport() {
        return sqliteOf(R"(
            CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value);
            INSERT INTO StringIds VALUES (1, 'gemm'), (2, 'range');
            CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, "end", deviceId, streamId, demangledName);
            INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (10, 15, 0, 7, 1), (12, 19, 1, 7, 1);
            CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, "end", deviceId, streamId, copyKind, bytes);
            INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (20, 22, 0, 7, 2, 8);
            CREATE TABLE NVTX_EVENTS (start, "end", globalTid, text, textId);
            INSERT INTO NVTX_EVENTS VALUES (1, 3, 5, NULL, 2), (4, 5, 5, 'own', NULL), (6, NULL, 5, 'mark', NULL))");
    }
};

/// "kind name count total;" for each line.
std::string digestOf(const Timeline& timeline) {
    std::string digest;
    for (const BreakdownLine& line : timeline.breakdown())
        digest += fmt::format("{} {} {} {};", nameOf(line.kind), line.name, line.count, line.total);
    return digest +
           fmt::format("busy {} idle {}", timeline.summary().busy, timeline.summary().idle);
}

std::string lanesOf(const Timeline& timeline) {
    std::string lanes;
    for (const Lane& lane : timeline.lanes())
        lanes += fmt::format("{}/{}/{};", lane.processName, lane.name, lane.depth);
    return lanes;
}

std::string perfettoOf(const Timeline& timeline) {
    std::ostringstream out;
    writePerfetto(timeline, out);
    return out.str();
}

}  // namespace

TEST_CASE_METHOD(Traces, "Chrome JSON reads the same in each of its forms, stored and exported") {
    const std::string expected =
        "kernel a<\"é\"> 1 4928;kernel b 2 3001;copy =copy 1 1000;span outer 1 9000;span inner 1 "
        "1000;"
        "busy 7014 idle 13987";
    const std::string lanes =
        "GPU 0/stream 7/1;GPU 0/thread 8/1;GPU 0/stream 7/1;GPU 0/Power W/1;process host/thread "
        "1/2;";
    const std::string padded =
        R"({"pad":")" + std::string(262'000, '.') + "\"," + chromeTrace.substr(1);
    for (const std::string& form :
         {chromeTrace, "[" + chromeEvents + "]", "\xEF\xBB\xBF\r\n" + chromeTrace,
          gzipped(chromeTrace), padded, perfettoOf(*read(chromeTrace))}) {
        const auto timeline = openTimeline(database, importTimeline(write("t", form), database).id);
        CHECK(digestOf(*timeline) == expected);
        CHECK(lanesOf(*timeline) == lanes);
        CHECK(timeline->lanes()[3].high == 250.5);
        CHECK(timeline->summary().notes.empty());
    }
    CHECK(listTimelines(database).size() == 6);
    CHECK(listTimelines(database)[0].zero == 1'712'195'495'505'570'000);
    CHECK_THAT(breakdownCsv(read(chromeTrace)->breakdown()),
               Contains("\ncopy,'=copy,1,1000,1000,1000,1000,1,64\n"));

    const auto open = read("[" + chromeEvents + R"(,{"ph":"B","name":"never ends","ts":1},)");
    CHECK(digestOf(*open) == expected);
    CHECK_THAT(open->summary().notes.at(0), Contains("may have been cut off"));
    CHECK_THAT(open->summary().notes.at(1), Contains("1 event is left out"));
}

TEST_CASE_METHOD(Traces, "rocprofv3's tables are read by their columns' names") {
    const std::string kernels = "kernel f<1, \"x\"> 1 7;kernel g 1 3;";
    CHECK(digestOf(*read(kernelTable)) == kernels + "busy 10 idle 10");
    CHECK(digestOf(*read("End_Timestamp;Kernel_Name;Start_Timestamp\r\n9;k, l;5\r\n;;\r\n")) ==
          "kernel k, l 1 4;busy 4 idle 0");
    CHECK(digestOf(*read("Monday's run\n\nKERNEL_NAME,start_timestamp,end_timestamp\nk,5,9\n")) ==
          "kernel k 1 4;busy 4 idle 0");
    CHECK(read("Dispatch_Id,Kernel_Name,Counter_Name,Start_Timestamp,End_Timestamp\n1,k,A,1,3\n1,k,"
               "B,1,3\n2,k,A,5,6\n")
              ->summary()
              .kernels == WorkTotal{2, 3});

    write("out/1_kernel_trace.csv", kernelTable);
    write("out/1_kernel_stats.csv", "Name,Calls\n");
    write("out/1_memory_copy_trace.csv",
          "Direction,Source_Agent_Id,Destination_Agent_Id,Start_Timestamp,End_Timestamp\n"
          "HOST_TO_DEVICE,Agent 0,Agent 4,9007199254740999,9007199254741004\n");
    CHECK(digestOf(*readTimeline(path() / "out")) ==
          kernels + "copy HOST_TO_DEVICE 1 5;busy 14 idle 6");
}

TEST_CASE_METHOD(Traces, "an export of Nsight Systems needs only some of its tables") {
    for (const std::string& form : {nsightExport(), gzipped(nsightExport())}) {
        CHECK(digestOf(*read(form)) ==
              "kernel gemm 2 12;copy Memcpy DtoH 1 2;span range 1 2;span own 1 1;busy 14 idle 5");
    }
}

TEST_CASE_METHOD(Traces, "a bad file is named with its cause, and no database is made or changed") {
    const auto half = [](const std::string& whole) { return whole.substr(0, whole.size() / 2); };
    const std::filesystem::path kept = path() / "kept.db";
    importTimeline(write("good", chromeTrace), kept);
    const std::string before = readFile(kept);
    std::string threads = "[";
    for (int tid = 0; tid <= 20'000; ++tid)
        threads += fmt::format(R"({{"ph":"X","tid":{},"ts":1,"dur":1}},)", tid);

    const std::vector<std::pair<std::string, const char*>> cases{
        {"", "it is empty"},
        {" \n", "it is empty"},
        {R"({"traceEvents":[]})", "it is empty"},
        {"Kernel_Name,Start_Timestamp,End_Timestamp\n", "it is empty"},
        {half(chromeTrace), "cut off"},
        {R"({"traceEvents":[)" + chromeEvents, "cut off"},
        {"[" + chromeEvents + R"(,{"ph":"X")", "cut off"},
        {half(gzipped(chromeTrace)), "cut off"},
        {kernelTable.substr(0, kernelTable.size() - 9), "bad:3: it is cut off"},
        {kernelTable.substr(0, kernelTable.size() - 55), "cut off"},
        {half(nsightExport()), "cut off"},
        {nsightExport().substr(0, 40), "cut off"},
        {R"({"name":"other"})", "no 'traceEvents'"},
        {"[1,2]", "no list of events"},
        {"[\n{\"ph\" \"X\"}]", "bad:2: this is not valid JSON"},
        {"[\n\n{\"ph\":\"X\",\"ts\":\"soon\"}]", "bad:3: an event's 'ts' is 'soon'"},
        {R"([{"ph":"X","ts":-4e15,"dur":1},{"ph":"X","ts":4e15,"dur":1}])", "a century apart"},
        {std::string(1000, '['), "nested"},
        {R"([{"ph":"X","ts":1,"dur":1,"pid":")" + std::string(3000, 'p') + "\"}]",
         "over 2048 bytes"},
        {std::string("\xFF\xFE[\0", 4), "UTF-16"},
        {threads, "more than 20000"},
        {"Kernel_Name,Start_Timestamp,End_Timestamp\nk,9E+15,9E+15\n", "not a whole number"},
        {kernelTable + "Total,,,,18,20,\n", "Kind is 'Total'"},
        {"Name,Calls,TotalDurationNs\n", "summary"},
        {"\x89PNG\r\n", "not a trace"},
        {sqliteOf("CREATE TABLE pets (name)"), "not an export of Nsight Systems"},
        {sqliteOf("CREATE TABLE StringIds (id); CREATE TABLE NVTX_EVENTS (x)"), "no such column"},
        {before, "a Hone database"}};
    for (const auto& [content, cause] : cases) {
        CAPTURE(content.substr(0, 60));
        const std::filesystem::path file = write("bad", content);
        CHECK_THROWS_AS(importTimeline(file, database), InputError);
        CHECK_THROWS_WITH(importTimeline(file, kept), Contains(cause) && Contains(file.string()));
    }
    CHECK_THROWS_WITH(importTimeline(path() / "absent", database), Contains("No such file"));
    CHECK_THROWS_AS(importTimeline(path() / "good", database, [](double) { return false; }),
                    Stopped);
    CHECK_FALSE(exists(database));
    CHECK((readFile(kept) == before));
}

TEST_CASE_METHOD(Traces, "an endless string and a gzip bomb are refused") {
    const std::filesystem::path endless = write("endless", "[\n{\"name\": \"");
    resize_file(endless, 1 << 30);
    CHECK_THROWS_WITH(readTimeline(endless),
                      Contains("endless:2: an event or a value here is longer"));
    const std::string member = gzipped(std::string(1 << 20, ' '));
    std::string bomb;
    for (int count = 0; count < 1000; ++count) bomb += member;
    CHECK_THROWS_WITH(readUnpacked(write("bomb", bomb)), Contains("over 250 times its size"));
}

TEST_CASE_METHOD(Traces,
                 "a run's own timeline counts the launches of bursts, and names configurations") {
    Run run = test::madeUpRun();
    Record record{test::madeUpResult(0, 1)};
    record.result.id = 0;
    {
        Recorder recorder(database);
        recorder.begin(run, {}, {});
        recorder.put(record);
        recorder.add(Activity{"compile 1", "compile", 0, 1});
        recorder.add(Activity{"cuda:0", "check", 1, 0.1, record.result.id});
        recorder.add(Activity{"cuda:0", "time", 1.1, 0.4, record.result.id});
        recorder.add(
            "cuda:0",
            Operation{
                .isCopy = true, .name = "to device", .start = 1, .seconds = 0.05, .bytes = 9});
        recorder.add(
            "cuda:0",
            Operation{
                .name = "k", .start = 1.1, .seconds = 0.4, .launches = 10, .busySeconds = 0.2});
        recorder.add("cuda:0", Reading{.seconds = 1.2, .watts = 300});
        recorder.commit(run);
        CHECK(isHoneDatabase(database));
    }
    const auto timeline = timelineOfRun(database, run);
    CHECK(digestOf(*timeline) ==
          fmt::format("kernel k 10 200000000;copy to device 1 50000000;span {} 1 500000000;"
                      "span time 1 400000000;span check 1 100000000;busy 250000000 idle 250000000",
                      describe(run.parameters, record.result.configuration)));
    CHECK_THAT(lanesOf(*timeline),
               Catch::EndsWith("cuda:0/configuration/1;cuda:0/phase/1;cuda:0/Power (W)/1;"));
    CHECK(digestOf(*read(perfettoOf(*timeline))) == digestOf(*timeline));
    CHECK(listTimelines(database).empty());
}
