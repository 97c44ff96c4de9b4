// Measures how quickly made-up traces import, in how much memory, and how quickly the view then
// pans and zooms. Usage: timeline_speed FOLDER [EVENTS]; 5 million by default. Each trace is
// written to FOLDER and removed after its import.

#include <fmt/core.h>

#include <QApplication>
#include <QEventLoop>
#include <QWheelEvent>

#include "core/base/stopwatch.h"
#include "core/trace/timeline/timeline_store.h"
#include "tests/benchmarks/support/child_process.h"
#include "tests/benchmarks/support/made_up_traces.h"
#include "views/timeline/trace_timeline_view.h"

using namespace hone;
using namespace hone::benchmark;
using Path = std::filesystem::path;

namespace {

void timeImport(const char* title, const Path& folder, const Path& database, std::int64_t events,
                const std::function<void(const Path&, std::int64_t)>& write) {
    const Path file = folder / "trace";
    remove(file);
    remove(database);
    inChild([&] { write(file, events); });
    const auto [seconds, cpu, peak] = inChild([&] { importTimeline(file, database); });
    const double megabytes = static_cast<double>(file_size(file)) / 1e6;
    fmt::print(
        "{:<22} {:>8} events {:>5.0f} MB: {:5.2f} s, {:3.0f} MB/s; CPU {:5.2f} s, {:3.0f} MB/s; "
        "peak {:.0f} MB; database {} MB\n",
        title, listTimelines(database).back().events, megabytes, seconds, megabytes / seconds, cpu,
        megabytes / cpu, peak, file_size(database) / 1'000'000);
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
