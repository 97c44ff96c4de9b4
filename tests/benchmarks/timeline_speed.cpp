// Measures how quickly made-up traces import, in how much memory, and how quickly the view then
// pans and zooms. Usage: timeline_speed FOLDER [EVENTS]; 5 million by default. Each trace is
// written to FOLDER and removed after its import.

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <QApplication>
#include <QEventLoop>
#include <QWheelEvent>
#include <fstream>
#include <random>

#include "core/base/stopwatch.h"
#include "core/trace/timeline/scratch.h"
#include "core/trace/timeline/timeline_store.h"
#include "views/timeline/trace_timeline_view.h"

using namespace hone;
using Path = std::filesystem::path;

namespace {

std::string kernelName(unsigned number) {
    return fmt::format(
        "void at::native::vectorized_elementwise_kernel<4, at::native::Functor{}<c10::BFloat16>, "
        "std::array<char*, 3ul> >(int, std::array<char*, 3ul>)",
        number);
}

/// As PyTorch's profiler writes it: all of the host's events, nested, and then the GPU's, on eight
/// streams, with power beside them. With `unique`, no two events have the same name.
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

/// The most events to a byte that the format allows, in no order.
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

/// Runs `work` in a process of its own, so that its peak memory is its own.
rusage inChild(const std::function<void()>& work) {
    if (const pid_t child = fork(); child != 0) {
        int status = 0;
        rusage usage{};
        if (wait4(child, &status, 0, &usage) < 0 || status != 0) throw Error("a step failed");
        return usage;
    }
    work();
    _exit(0);
}

void timeImport(const char* title, const Path& folder, const Path& database, std::int64_t events,
                const std::function<void(const Path&, std::int64_t)>& write) {
    const Path file = folder / "trace";
    remove(file);
    remove(database);
    inChild([&] { write(file, events); });
    const Stopwatch watch;
    const rusage usage = inChild([&] { importTimeline(file, database); });
    const double seconds = watch.elapsed().count();
    const double cpu = static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    const double megabytes = static_cast<double>(file_size(file)) / 1e6;
    fmt::print(
        "{:<22} {:>8} events {:>5.0f} MB: {:5.2f} s, {:3.0f} MB/s; CPU {:5.2f} s, {:3.0f} MB/s; "
        "peak {} MB; database {} MB\n",
        title, listTimelines(database).back().events, megabytes, seconds, megabytes / seconds, cpu,
        megabytes / cpu, usage.ru_maxrss / 1000, file_size(database) / 1'000'000);
    std::fflush(stdout);
    remove(file);
}

/// A frame lasts from an input event until the new figure is painted.
class Frames : public QObject {
public:
    explicit Frames(const Path& database) {
        for (QWidget* widget : m_view.findChildren<QWidget*>()) {
            if (widget->accessibleName() == "Trace plot") m_canvas = widget;
        }
        m_canvas->installEventFilter(this);
        connect(&m_view, &TraceTimelineView::figureChanged, this, [this] { m_isNew = true; });
        m_view.resize(1920, 1080);
        m_view.show();
        m_view.showImport(database, 1);
        m_loop.exec();
    }

    /// Zooms in to single events and out again, and pans at every step.
    void sweep() {
        constexpr int notches = 75;
        const QPointF centre(m_canvas->width() * 0.55, m_canvas->height() / 2.0);
        for (int notch = 0; notch < 2 * notches; ++notch) {
            time(QWheelEvent(centre, centre, {}, {0, notch < notches ? 120 : -120}, {}, {},
                             Qt::NoScrollPhase, false));
            time(QKeyEvent(QEvent::KeyPress, Qt::Key_Right, {}));
            time(QKeyEvent(QEvent::KeyPress, Qt::Key_Left, {}));
        }
    }

    void report(const char* title) {
        fmt::print("{:<22} {} frames, median / 99% / worst:", title, m_wall.size());
        for (auto [name, times] : {std::pair("", m_wall), {"CPU ", m_cpu}}) {
            std::ranges::sort(times);
            fmt::print("  {}{:.1f} / {:.1f} / {:.1f} ms", name, times[times.size() / 2],
                       times[times.size() * 99 / 100], times.back());
        }
        fmt::print("\n");
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint && std::exchange(m_isNew, false)) m_loop.quit();
        return false;
    }

private:
    void time(QEvent&& event) {
        QApplication::processEvents();
        const Stopwatch watch;
        const std::clock_t start = std::clock();
        QApplication::sendEvent(m_canvas, &event);
        m_isNew = false;
        m_loop.exec();
        m_wall.push_back(1e3 * watch.elapsed().count());
        m_cpu.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }

    TraceTimelineView m_view;
    QWidget* m_canvas = nullptr;
    QEventLoop m_loop;
    bool m_isNew = false;
    std::vector<double> m_wall;
    std::vector<double> m_cpu;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        fmt::print(stderr, "usage: timeline_speed FOLDER [EVENTS]\n");
        return 2;
    }
    const Path folder = argv[1];
    const std::int64_t events = argc > 2 ? std::stoll(argv[2]) : 5'000'000;
    create_directories(folder);
    const Path plain = folder / "kineto.db";
    const Path named = folder / "names.db";
    const Path other = folder / "other.db";
    // With 0 events, only the frames of the last call's databases are timed.
    if (events > 0) {
        for (const std::int64_t count : {events / 5, events}) {
            timeImport("Kineto", folder, plain, count,
                       [](const Path& file, std::int64_t size) { writeKineto(file, size, false); });
            timeImport("Kineto, unique names", folder, named, count,
                       [](const Path& file, std::int64_t size) { writeKineto(file, size, true); });
        }
        timeImport("Terse JSON, shuffled", folder, other, events, writeShuffled);
        timeImport("rocprofv3 CSV", folder, other, events, writeRocprof);
        timeImport("Nsight Systems", folder, other, events, writeNsight);
    }

    const QApplication application(argc, argv);
    for (const auto& [title, database] :
         {std::pair("Kineto", plain), {"Kineto, unique names", named}}) {
        Frames frames(database);
        frames.sweep();
        frames.report(title);
    }
}
