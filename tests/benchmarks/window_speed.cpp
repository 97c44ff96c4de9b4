// Measures how quickly the window starts, opens a million results, and answers while showing them.
// Usage: window_speed FOLDER. The made-up database is written there once, and kept.
// For every_feature, `window_speed --show FILE VIEW,... [ACTION]` opens a file, and ends once
// each of those views has been up to date.

#include <fmt/core.h>
#include <sys/resource.h>

#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTabWidget>
#include <QTest>
#include <QTextEdit>
#include <QThreadPool>
#include <random>

#include "app/gui/examples.h"
#include "app/gui/main_window.h"
#include "core/analysis/history.h"
#include "core/analysis/ordering.h"
#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/store/recorder.h"
#include "core/store/store.h"
#include "tests/benchmarks/support/made_up_results.h"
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

Result syntheticResult(const Run& run, Row row, std::mt19937& random) {
    return benchmark::madeUpResult(benchmark::randomConfiguration(run, random), 0.01 * row, random);
}

void writeDatabase(const std::filesystem::path& file) {
    Run run = syntheticRun();
    Recorder recorder(file);
    recorder.begin(run, {}, {});
    std::mt19937 random;
    for (Row row = 0; row < rowCount; ++row) {
        Record record{syntheticResult(run, row, random)};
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
        Result result = syntheticResult(run, row, random);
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

void trigger(const MainWindow& window, const QString& text) {
    for (const QWidget* holder : window.findChildren<QWidget*>()) {
        for (QAction* action : holder->actions()) {
            if (action->text().remove('&') == text && action->isEnabled()) return action->trigger();
        }
    }
    throw Error("no enabled action is called " + text.toStdString());
}

void measureRealRun(MainWindow& window, const std::filesystem::path& folder) {
    remove_all(folder / "stencil");
    window.open(
        copyExample(resourceFolder() / "examples/stencil/stencil-opencl.hone.toml", folder));
    settle(500);
    Stalls stalls;
    QTimer::singleShot(0, &window, [&] { trigger(window, "Run"); });
    settle(8000);
    fmt::print("longest stall in 8 s of tuning on OpenCL ({} results): {:.1f} ms\n",
               window.shownRun().data().table.size(), stalls.longestMilliseconds());
}

/// Until nothing has been at work for a few turns of the event loop, and `done` holds.
void awaitQuiet(const MainWindow& window, const std::function<bool()>& done = {}) {
    constexpr Seconds patience{60};
    const Stopwatch clock;
    int quietTurns = 0;
    repeatUntil(2, [&] {
        const bool quiet =
            QThreadPool::globalInstance()->activeThreadCount() == 0 && window.jobs().isIdle();
        quietTurns = quiet && (!done || done()) ? quietTurns + 1 : 0;
        return quietTurns == 4 || clock.elapsed() > patience;
    });
    if (quietTurns < 4) throw Error("the view stayed busy or empty");
}

/// A pane by its name, or a tab by its title.
QWidget& bringForward(const MainWindow& window, const QString& name) {
    if (auto* dock = window.findChild<QDockWidget*>(name)) {
        dock->show();
        dock->raise();
        return *dock;
    }
    for (QTabWidget* tabs : window.centralWidget()->findChildren<QTabWidget*>()) {
        for (int at = 0; at < tabs->count(); ++at) {
            if (!tabs->isVisible() || tabs->tabText(at) != name) continue;
            tabs->setCurrentIndex(at);
            return *tabs->widget(at);
        }
    }
    throw Error("the window has no view called " + name.toStdString());
}

bool hasContent(QWidget& view) {
    return std::ranges::any_of(view.findChildren<QWidget*>() << &view, [&](QWidget* part) {
        if (!part->isVisible() || part->inherits("QHeaderView")) return false;
        if (const auto* list = qobject_cast<QAbstractItemView*>(part))
            return list->model()->rowCount() > 0;
        if (const auto* text = qobject_cast<QTextEdit*>(part)) return !text->document()->isEmpty();
        if (const auto* text = qobject_cast<QPlainTextEdit*>(part))
            return !text->document()->isEmpty();
        // Not every compiler gives assembly.
        if (const auto* label = qobject_cast<QLabel*>(part))
            return label->text().startsWith("Target:");
        if (part->inherits("QLineEdit")) return view.inherits("hone::ProjectForms");
        // An empty plot gives way to a label.
        return part->inherits("QCustomPlot") || part->inherits("QsciScintilla");
    });
}

/// A run is shown against the one before it, with its best result selected.
void showView(const QStringList& words) {
    MainWindow window;
    ShownRun& shown = window.shownRun();
    QString failure;
    QObject::connect(&shown, &ShownRun::failed, [&](const QString& text) { failure = text; });
    window.show();
    window.open(words[0].toStdString());
    awaitQuiet(window);
    if (const Dataset& data = shown.data(); !data.table.empty()) {
        const std::vector<Run> runs = Store(data.database).runs();
        shown.pinBaseline(loadResults(data.database, runs.at(runs.size() - 2)));
        const Row best = leaders(data, 1).at(0);
        shown.select({best}, best);
    }
    if (words.size() > 2) trigger(window, words.mid(2).join(' '));
    for (const QString& name : words[1].split(',')) {
        QWidget& view = bringForward(window, name);
        awaitQuiet(window, [&] { return !failure.isEmpty() || hasContent(view); });
        if (!failure.isEmpty()) throw Error(failure.toStdString());
        window.repaint();
    }
}

void measureAll(const std::filesystem::path& folder) {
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
}

}  // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const QStringList words = QApplication::arguments().mid(1);
    if (words == QStringList{"--start"}) return showAndQuit();
    if (words.size() > 2 && words[0] == "--show") {
        showView(words.mid(1));
    } else if (words.size() == 1) {
        measureAll(std::filesystem::absolute(argv[1]));
    } else {
        fmt::print(stderr, "Usage: window_speed FOLDER\n");
        return 2;
    }
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
