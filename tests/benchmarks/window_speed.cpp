// Measures how quickly the window starts, opens a million results, and answers while showing them.
// Usage: window_speed FOLDER. The made-up database is written there once, and kept.

#include <fmt/core.h>
#include <sys/resource.h>

#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QProcess>
#include <QTest>
#include <random>

#include "app/gui/examples.h"
#include "app/gui/main_window.h"
#include "core/base/stopwatch.h"
#include "core/store/recorder.h"
#include "views/plot/plot_view.h"
#include "views/results/results_view.h"

using namespace hone;

namespace {

constexpr Row rowCount = 1'000'000;

Run syntheticRun() {
    Run run{.state = RunState::Finished, .kernel = "synthetic", .metrics = builtinMetrics()};
    for (int parameter = 0; parameter < 8; ++parameter) {
        run.parameters.push_back({fmt::format("p{}", parameter)});
        for (std::int64_t value = 1; value <= 32; value *= 2)
            run.parameters.back().values.emplace_back().data = value;
    }
    return run;
}

/// With a value for every built-in metric, as on a CUDA device.
Result syntheticResult(Row row, std::mt19937& random) {
    Result result{.arrived = 0.01 * row};
    double time = std::lognormal_distribution(0.0, 0.2)(random);
    for (int parameter = 0; parameter < 8; ++parameter) {
        result.configuration.push_back(random() % 6);
        time *= 1 + 0.3 * result.configuration.back() / (parameter + 1);
    }
    const double registers = 16 + random() % 200;
    result.metrics = {time,
                      time / 100,
                      7,
                      900 / time,
                      5000 / time,
                      registers,
                      0,
                      4096,
                      1600 / registers,
                      1024,
                      32,
                      1980,
                      80 + 0.1 * (random() % 999)};
    return result;
}

void writeDatabase(const std::filesystem::path& file) {
    Run run = syntheticRun();
    Recorder recorder(file);
    recorder.begin(run, {}, {});
    std::mt19937 random;
    for (Row row = 0; row < rowCount; ++row) {
        Record record{syntheticResult(row, random)};
        recorder.put(record);
    }
    recorder.commit(run);
}

/// The longest gap between ticks of a 1 ms timer: how long the GUI thread could not answer.
class Stalls : public QTimer {
public:
    Stalls() {
        setTimerType(Qt::PreciseTimer);
        callOnTimeout([this] { m_longest = std::max(m_longest, m_sinceTick.lap()); });
        start(1);
    }

    [[nodiscard]] double longestMilliseconds() const { return 1e3 * m_longest.count(); }

private:
    Stopwatch m_sinceTick;
    Seconds m_longest{};
};

/// Runs the event loop, calling `step` every so many milliseconds until it returns true.
void repeatUntil(int interval, const std::function<bool()>& step) {
    QEventLoop loop;
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    timer.callOnTimeout([&] {
        if (step()) loop.quit();
    });
    timer.start(interval);
    loop.exec();
}

void settle(int milliseconds) {
    repeatUntil(milliseconds, [] { return true; });
}

class Watcher : public QObject {
public:
    std::function<void()> painted;
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) QTimer::singleShot(0, this, painted);
        return false;
    }
};

/// The process that measureStart() times. It prints a line once its window is painted.
int showAndQuit() {
    MainWindow window;
    Watcher watcher;
    watcher.painted = [] {
        fmt::print("up\n");
        std::fflush(stdout);
        QApplication::quit();
    };
    window.installEventFilter(&watcher);
    window.show();
    return QApplication::exec();
}

void measureStart() {
    std::vector<double> times;
    for (int attempt = 0; attempt < 5; ++attempt) {
        QProcess process;
        const Stopwatch clock;
        process.start(QApplication::applicationFilePath(), {"--start"});
        if (!process.waitForReadyRead()) throw Error("the window did not start");
        times.push_back(clock.elapsed().count());
        process.waitForFinished();
    }
    std::ranges::sort(times);
    fmt::print("start to first paint: {:.2f} s (median of 5; longest {:.2f} s)\n", times[2],
               times[4]);
}

void printPeakMemory(std::string_view when) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("peak memory {}: {:.0f} MB\n", when, usage.ru_maxrss * 1024e-6);
}

PlotView& bringPlot(const MainWindow& window, const char* name) {
    auto* dock = window.findChild<QDockWidget*>(name);
    dock->show();
    dock->raise();
    auto* plot = qobject_cast<PlotView*>(dock->widget());
    repeatUntil(2, [&] { return !plot->figure().series.empty(); });
    return *plot;
}

void measureOpening(MainWindow& window, const std::filesystem::path& database) {
    const QAbstractItemModel& table = *window.findChild<ResultsView*>()->model();
    const Stopwatch clock;
    window.open(database);
    repeatUntil(2, [&] { return table.rowCount() == rowCount; });
    bringPlot(window, "convergence");
    window.repaint();
    fmt::print("open to table and first plot: {:.2f} s\n", clock.elapsed().count());
    printPeakMemory("by then");
}

/// Makes 30 moves at 30 a second. The plot follows each at once, and is made exact in the
/// background.
void measureGesture(const std::string& name, const PlotView& plot,
                    const std::function<void(int)>& move) {
    settle(400);
    Stalls stalls;
    Stopwatch sinceMove;
    Seconds exactAfter{};
    QObject::connect(&plot, &PlotView::figureChanged, &stalls,
                     [&] { exactAfter = sinceMove.elapsed(); });
    int step = 0;
    repeatUntil(33, [&] {
        sinceMove = {};
        move(step);
        return ++step == 30;
    });
    settle(700);
    fmt::print("{:<20} longest frame {:5.1f} ms, exact {:4.0f} ms after the last move\n", name,
               stalls.longestMilliseconds(), 1e3 * exactAfter.count());
}

void measurePlot(const MainWindow& window, const std::string& name) {
    const PlotView& plot = bringPlot(window, name.c_str());
    QWidget* canvas = nullptr;
    for (QWidget* each : plot.findChildren<QWidget*>()) {
        if (each->inherits("QCustomPlot")) canvas = each;
    }
    measureGesture(name + " zoom", plot, [&](int step) {
        QTest::keyClick(canvas, step < 16 ? Qt::Key_Plus : Qt::Key_Minus);
    });
    measureGesture(name + " pan", plot, [&](int step) {
        QTest::keyClick(canvas, step % 8 < 4 ? Qt::Key_Left : Qt::Key_Right);
    });
    QTest::keyClick(canvas, Qt::Key_Home);
    measureGesture(name + " brush", plot, [&](int step) {
        const QPoint from(canvas->width() / 4, canvas->height() / 4);
        const QPoint to = from * 2 + QPoint(4 * step, step);
        QMouseEvent drag(QEvent::MouseMove, to, canvas->mapToGlobal(to), {}, Qt::LeftButton,
                         Qt::ShiftModifier);
        QTest::mousePress(canvas, Qt::LeftButton, Qt::ShiftModifier, from);
        QApplication::sendEvent(canvas, &drag);
        QTest::mouseRelease(canvas, Qt::LeftButton, Qt::ShiftModifier, to);
    });
    QTest::keyClick(canvas, Qt::Key_Escape);
}

void measureFilter(const MainWindow& window) {
    auto* filter = window.findChild<QDockWidget*>("results")->findChild<QLineEdit*>();
    measureGesture("filter", bringPlot(window, "convergence"), [&](int step) {
        filter->setText(QString("p0 >= 4 and registers < %1").arg(60 + 4 * step));
    });
    filter->clear();
}

/// Hands the window ever longer tables as often as a job does, but with 25,000 new results each.
void measureStream(MainWindow& window) {
    Run run = syntheticRun();
    run.uuid = "stream";
    window.shownRun().show(ResultTable(run), window.shownRun().data().database);
    ResultTableBuilder builder(run);
    std::vector<ResultTable> tables;
    std::mt19937 random;
    for (Row row = 0; row < rowCount; ++row) {
        Result result = syntheticResult(row, random);
        result.id = row + 1;
        builder.put(result);
        if (result.id % 25'000 == 0) tables.push_back(builder.snapshot());
    }
    settle(100);
    Stalls stalls;
    std::size_t next = 0;
    repeatUntil(250, [&] {
        window.shownRun().update(std::move(tables[next]));
        return ++next == tables.size();
    });
    settle(500);
    fmt::print("longest stall as a million results stream in: {:.1f} ms\n",
               stalls.longestMilliseconds());
}

void measureRealRun(MainWindow& window, const std::filesystem::path& folder) {
    remove_all(folder / "stencil");
    window.open(copyExample(":/examples/stencil/stencil-opencl.hone.toml", folder));
    settle(500);
    Stalls stalls;
    QTimer::singleShot(0, &window, [&] {
        for (QAction* action : window.findChildren<QAction*>()) {
            if (action->shortcut() == Qt::Key_F5) action->trigger();
        }
    });
    settle(8000);
    fmt::print("longest stall in 8 s of tuning on OpenCL ({} results): {:.1f} ms\n",
               window.shownRun().data().table.size(), stalls.longestMilliseconds());
}

}  // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (argc != 2) {
        fmt::print(stderr, "Usage: window_speed FOLDER\n");
        return 2;
    }
    if (QApplication::arguments()[1] == "--start") return showAndQuit();
    const std::filesystem::path folder = std::filesystem::absolute(argv[1]);
    remove_all(folder / "settings");
    create_directories(folder);
    qputenv("XDG_CONFIG_HOME", (folder / "settings").c_str());
    const std::filesystem::path database = folder / "million.hone.db";
    if (!exists(database)) writeDatabase(database);

    measureStart();
    MainWindow window;
    window.show();
    settle(1000);
    measureOpening(window, database);
    for (const char* plot : {"convergence", "scatter", "distribution", "parallel"})
        measurePlot(window, plot);
    measureFilter(window);
    for (const char* plot : {"importance", "effect", "heatMap", "convergence"})
        bringPlot(window, plot);
    printPeakMemory("after all of these");
    measureStream(window);
    measureRealRun(window, folder);
    return 0;
}
