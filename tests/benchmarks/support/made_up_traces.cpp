#include "tests/benchmarks/support/made_up_traces.h"

#include <fmt/format.h>

#include <fstream>
#include <random>

#include "core/trace/timeline/scratch.h"

namespace hone::benchmark {
namespace {

using Path = std::filesystem::path;

std::string kernelName(unsigned number) {
    return fmt::format(
        "void at::native::vectorized_elementwise_kernel<4, at::native::Functor{}<c10::BFloat16>, "
        "std::array<char*, 3ul> >(int, std::array<char*, 3ul>)",
        number);
}

}  // namespace

void writeKineto(const Path& file, std::int64_t events, bool unique) {
    std::ofstream out(file);
    out << R"({"schemaVersion": 1, "traceEvents": [)";
    std::int64_t written = 0;
    const auto write = [&](const char* category, const std::string& name, int pid, unsigned tid,
                           std::int64_t start, std::int64_t duration, const char* arguments) {
        out << fmt::format(
            "\n  {{\n    \"ph\": \"X\", \"cat\": \"{}\", \"name\": \"{}{}\", \"pid\": {}, "
            "\"tid\": {},\n    \"ts\": {}.{:03}, \"dur\": {}.{:03},\n    \"args\": {{\n      "
            "\"External id\": {}, {}\n    }}\n  }},",
            category, name, unique ? fmt::format(", op_id = {}", written) : "", pid, tid,
            start / 1000, start % 1000, duration / 1000, duration % 1000, written, arguments);
        ++written;
    };
    const std::int64_t launches = events / 4;
    for (const bool onGpu : {false, true}) {
        std::mt19937 random;
        std::int64_t time = 1'712'195'495'000'000'000;
        for (std::int64_t launch = 0; launch < launches; ++launch) {
            const auto length =
                2000 + static_cast<std::int64_t>(std::lognormal_distribution(9.0, 1.2)(random));
            const unsigned kernel = random() % 200;
            const unsigned lane = random() % 8;
            if (!onGpu) {
                write("cpu_op", fmt::format("aten::op{}", kernel), 1102, lane, time, length,
                      R"("Ev Idx": 1)");
                write("cpu_op", "aten::empty", 1102, lane, time + 100, length - 300,
                      R"("Ev Idx": 2)");
                write("cuda_runtime", "cudaLaunchKernel", 1102, lane, time + 200, length / 2,
                      R"("cbid": 211)");
            } else if (kernel < 20) {
                write("gpu_memcpy", "Memcpy HtoD (Pinned -> Device)", 0, lane, time + 5000, length,
                      R"("bytes": 37632)");
            } else {
                write(
                    "kernel", kernelName(kernel), 0, lane, time + 5000, length,
                    R"("device": 0, "context": 1, "registers per thread": 32, "shared memory": 0, )"
                    R"("blocks per SM": 4.272727, "grid": [564, 1, 1], "block": [128, 1, 1])");
            }
            if (onGpu && launch % 100 == 0) {
                out << fmt::format(
                    R"({{"ph": "C", "name": "Power", "pid": 0, "ts": {}, "args": {{"W": {}}}}},)",
                    time / 1000, 200 + launch / 5000 % 7 * 50 + kernel / 4);
            }
            time += length + (launch % 5000 == 4999 ? 20'000'000 : 500);
        }
    }
    out << "\n{}]}\n";
}

void writeShuffled(const Path& file, std::int64_t events) {
    std::ofstream out(file);
    for (std::int64_t at = 0; at < events; ++at) {
        out << fmt::format(
            R"({}{{"ph":"X","cat":"kernel","name":"k{}","pid":0,"tid":{},"ts":{},"dur":{}}})",
            at == 0 ? "[" : ",\n", at % 50, at % 4, at * 1'000'003 % events * 10, 1 + at % 9);
    }
    out << "]";
}

void writeRocprof(const Path& file, std::int64_t events) {
    std::ofstream out(file);
    out << "Kind,Agent_Id,Queue_Id,Stream_Id,Thread_Id,Dispatch_Id,Kernel_Id,Kernel_Name,"
           "Correlation_Id,Start_Timestamp,End_Timestamp,LDS_Block_Size,VGPR_Count,Grid_Size_X\n";
    for (std::int64_t at = 0; at < events; ++at) {
        const std::int64_t start = 2'412'195'495'000'000 + at * 9000;
        out << fmt::format(
            "\"KERNEL_DISPATCH\",\"Agent 4\",{0},0,1610901,{1},12,\"{2}\",{1},{3},{4},0,32,65536\n",
            at % 4, at, kernelName(at % 200), start, start + 1000 + at % 7000);
    }
}

void writeNsight(const Path& file, std::int64_t events) {
    const auto database = openScratch();
    sql::execute(database.get(), fmt::format(R"(
        CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
        CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS
        WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT {})
        SELECT 155360295935 + i * 9000 AS start, 155360296935 + i * 9000 + i % 7000 AS "end",
            0 AS deviceId, 1 AS contextId, 7 + i % 4 AS streamId, i AS correlationId,
            281476838981632 AS globalPid, i % 200 AS demangledName, 331030 AS shortName,
            330290 AS mangledName, 32 AS registersPerThread, 500 AS gridX, 4 AS gridY,
            256 AS blockX, 250871808 AS localMemoryTotal, i AS gridId, 32768 AS sharedMemoryExecuted
        FROM n)",
                                             events));
    sql::Query name(database.get(), "INSERT INTO StringIds VALUES (?, ?)");
    for (unsigned id = 0; id < 200; ++id) name.with(id, kernelName(id)).next();
    sql::execute(database.get(), "COMMIT");
    sql::Query(database.get(), "VACUUM INTO ?").with(file.string()).next();
}

void writeThreadTrace(const Path& folder, int instructions, unsigned seed) {
    // Each with the decoder's number for its kind.
    constexpr std::array<std::pair<const char*, int>, 4> cycle{
        {{"global_load_dword v1, v[2:3], off", 3},
         {"v_mul_f32 v4, v4, v5", 6},
         {"s_waitcnt vmcnt(0)", 9},
         {"v_add_f32 v4, v4, v1", 6}}};
    constexpr int waves = 32;
    create_directories(folder);
    std::mt19937 random(seed);
    std::vector<std::int64_t> stalls(instructions);
    std::vector<std::string> names;
    std::vector<std::string> occupancy;
    for (int wave = 0; wave < waves; ++wave) {
        std::vector<std::string> executions;
        std::vector<std::string> states;
        std::vector<std::string> waits;
        const std::int64_t begin = 100 + wave;
        std::int64_t time = begin;
        for (int at = 0; at < instructions; ++at) {
            const bool isWait = at % 4 == 2;
            const std::int64_t stall = isWait ? 1 + random() % 300 : 0;
            executions.push_back(fmt::format("[{},{},{},{},{}]", time, cycle.at(at % 4).second,
                                             stall, stall + 4, at + 1));
            states.push_back(fmt::format("[{},{}]", isWait ? 3 : 2, stall + 4));
            if (isWait) waits.push_back(fmt::format("[{},[[{},0]]]", at + 1, at - 1));
            stalls[at] += stall;
            time += stall + 4;
        }
        const std::string name = fmt::format("se0_sm0_sl{}_wv0.json", wave);
        std::ofstream(folder / name) << fmt::format(
            R"({{"wave": {{"cu": 1, "simd": 0, "slot": {}, "begin": {}, "end": {},
                "instructions": [{}], "timeline": [{}], "waitcnt": [{}]}}}})",
            wave, begin, time, fmt::join(executions, ","), fmt::join(states, ","),
            fmt::join(waits, ","));
        names.push_back(fmt::format(R"("{}": {{"0": ["{}", {}, {}]}})", wave, name, begin, time));
        occupancy.push_back(fmt::format("[{0},1,0,{2},1,1],[{1},1,0,{2},0,1]", begin, time, wave));
    }
    std::ofstream(folder / "filenames.json") << fmt::format(
        R"({{"gfxip": 9, "wave_filenames": {{"0": {{"0": {{{}}}}}}}}})", fmt::join(names, ","));
    std::ofstream(folder / "occupancy.json")
        << fmt::format(R"({{"0": [{}], "dispatches": {{"1": "k"}}}})", fmt::join(occupancy, ","));
    std::ofstream(folder / "snapshots.json") << R"({"/": {"k.hip": "source_0_k.hip"}})";
    std::ofstream source(folder / "source_0_k.hip");
    std::ofstream code(folder / "code.json");
    code << R"({"code": [["; k", 0, 0, "k", 1, 0, 0, 0, 0, 0])";
    for (int at = 0; at < instructions; ++at) {
        if (at % 4 == 0) source << fmt::format("    sum = sum * factor + x[i + {}];\n", at);
        code << fmt::format(R"(,["{}", 0, {}, "/k.hip:{}", 1, {}, {}, {}, {}, 0])",
                            cycle.at(at % 4).first, at + 1, at / 4 + 1, 8 * at, waves,
                            stalls[at] + 4L * waves, stalls[at]);
    }
    code << "]}";
}

}  // namespace hone::benchmark
