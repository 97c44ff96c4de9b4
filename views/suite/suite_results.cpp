#include "views/suite/suite_results.h"

#include <QLabel>
#include <QTabWidget>
#include <QToolBar>

#include "core/base/files.h"
#include "views/common/file_choice.h"
#include "views/common/flush_column.h"
#include "views/common/plain_text.h"
#include "views/common/report_file.h"
#include "views/history/history_view.h"
#include "views/history/label_dialog.h"
#include "views/plot/plot_view.h"
#include "views/suite/kept_choice.h"
#include "views/suite/sheet_view.h"

namespace hone {
namespace {

/// The newest first.
std::vector<KeptChoice::Entry> entriesOf(const std::vector<SuiteRun>& runs) {
    std::vector<KeptChoice::Entry> entries;
    for (const SuiteRun& run : runs) {
        const QString name = run.label.empty() ? localStartOf({.started = run.started})
                                               : QString::fromStdString(run.label);
        entries.insert(entries.begin(),
                       {std::to_string(run.id),
                        SuiteResults::tr("Run %1: %2").arg(QString::number(run.id), name)});
    }
    return entries;
}

void addEach(std::vector<KeptChoice::Entry>& entries, const SuiteRun& run,
             std::string SuiteResult::*name) {
    for (const std::string& each : namesIn(run, name)) entries.push_back({each});
}

}  // namespace

SuiteResults::SuiteResults(QWidget* plan)
    : m_run(new KeptChoice(tr("Stored run"))),
      m_overVariant(new KeptChoice(tr("Baseline variant"))),
      m_overDevice(new KeptChoice(tr("Baseline device"))),
      m_overRun(new KeptChoice(tr("Baseline run"))),
      m_rooflineDevice(new KeptChoice({})),
      m_scalingKernel(new KeptChoice({})),
      m_scalingMeasure(new QComboBox),
      m_export(new QAction(tr("Export CSV…"), this)),
      m_writeReport(new QAction(tr("Report…"), this)),
      m_label(new QAction(tr("Notes…"), this)),
      m_tabs(new QTabWidget),
      m_table(new SheetView(tr("Suite results"))),
      m_speedUp(new PlotView(m_noRun, tr("Speed-up"))),
      m_roofline(new PlotView(m_noRun, tr("Roofline"))),
      m_scaling(new PlotView(m_noRun, tr("Scaling"))),
      m_summary(makePlainLabel()),
      m_exporting(m_noRun.reporter()) {
    auto* bar = new QToolBar;
    bar->addWidget(m_run);
    QLabel* over = makePlainLabel(tr("Speed-up over"));
    over->setContentsMargins(16, 0, 6, 0);
    bar->addWidget(over);
    for (KeptChoice* choice : {m_overVariant, m_overDevice, m_overRun}) bar->addWidget(choice);
    bar->addSeparator();
    bar->addAction(m_export);
    m_export->setToolTip(
        tr("Write this run's results, and RAJAPerf's timing, speedup and kernels files, into a "
           "folder"));
    bar->addAction(m_writeReport);
    m_writeReport->setToolTip(tr("Write this run's table and plots as one HTML file"));
    bar->addAction(m_label);
    m_label->setToolTip(tr("Edit this run's label and notes, and see its commit"));
    m_tabs->setAccessibleName(tr("Suite views"));
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(plan, tr("Plan"));
    m_tabs->addTab(m_table, tr("Results"));
    addPlots();
    m_summary->setAccessibleName(tr("Suite summary"));
    m_summary->setWordWrap(true);
    m_summary->setMargin(6);
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addWidget(bar);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_summary);

    for (KeptChoice* choice : {m_run, m_overVariant, m_overDevice, m_overRun})
        connect(choice, &QComboBox::activated, this, &SuiteResults::report);
    connect(m_export, &QAction::triggered, this, [this] {
        chooseFolder(this, tr("Export Into"), std::bind_front(&SuiteResults::exportTo, this));
    });
    connect(m_writeReport, &QAction::triggered, this,
            [this] { chooseReportFile(this, std::bind_front(&SuiteResults::reportTo, this)); });
    connect(m_label, &QAction::triggered, this, &SuiteResults::label);
    connect(&m_noRun, &ShownRun::failed, this, &SuiteResults::failed);
    report();
}

SuiteResults::~SuiteResults() {
    // The plots refer to a member.
    delete m_tabs;
}

void SuiteResults::addPlots() {
    m_roofline->addOption(tr("Of device"), m_rooflineDevice);
    m_scalingMeasure->addItems({tr("Time"), tr("Bandwidth"), tr("Throughput")});
    m_scaling->addOption(tr("Of kernel"), m_scalingKernel);
    m_scaling->addOption(tr("Show"), m_scalingMeasure);
    for (PlotView* view : {m_speedUp, m_roofline, m_scaling})
        m_tabs->addTab(view, view->windowTitle());
    for (QComboBox* choice :
         std::array<QComboBox*, 3>{m_rooflineDevice, m_scalingKernel, m_scalingMeasure})
        connect(choice, &QComboBox::activated, this, &SuiteResults::plot);
}

void SuiteResults::showRuns(std::vector<SuiteRun> runs, std::filesystem::path database) {
    m_database = std::move(database);
    m_runs = std::move(runs);
    report();
}

void SuiteResults::turnToNewest() {
    m_run->forgetPick();
    if (m_tabs->currentIndex() == 0) m_tabs->setCurrentWidget(m_table);
}

const SuiteRun* SuiteResults::runNumbered(const std::string& id) const {
    const auto found =
        std::ranges::find(m_runs, id, [](const SuiteRun& run) { return std::to_string(run.id); });
    return found == m_runs.end() ? nullptr : &*found;
}

SuiteBaseline SuiteResults::chooseBaseline(const SuiteRun& run) {
    SuiteBaseline baseline;
    std::vector<KeptChoice::Entry> entries = entriesOf(m_runs);
    std::erase_if(entries, [&](const auto& entry) { return entry.key == m_run->chosen(); });
    entries.insert(entries.begin(), {"", tr("The same run")});
    m_overRun->offer(entries);
    if (const SuiteRun* other = runNumbered(m_overRun->chosen())) baseline.run = *other;

    entries = {{"", tr("The same device")}};
    addEach(entries, baseline.run ? *baseline.run : run, &SuiteResult::device);
    m_overDevice->offer(entries);
    if (!m_overDevice->chosen().empty()) baseline.device = m_overDevice->chosen();

    entries = {{"", tr("The same variant")}};
    addEach(entries, baseline.run ? *baseline.run : run, &SuiteResult::variant);
    m_overVariant->offer(
        entries, baseline.run || baseline.device ? "" : defaultBaseline(run).variant.value_or(""));
    if (!m_overVariant->chosen().empty()) baseline.variant = m_overVariant->chosen();
    return baseline;
}

void SuiteResults::report() {
    m_run->offer(m_runs.empty() ? std::vector<KeptChoice::Entry>{{"", tr("No stored run")}}
                                : entriesOf(m_runs));
    const SuiteRun* stored = runNumbered(m_run->chosen());
    const SuiteRun run = stored != nullptr ? *stored : SuiteRun();
    m_report = std::make_shared<const SuiteReport>(SuiteReport{run, chooseBaseline(run)});
    m_table->showSheet(resultSheet(*m_report),
                       tr("No results yet. Run Suite (F5) measures what the plan lists."));
    m_summary->setText(QString::fromStdString(summariseSuite(*m_report)));
    m_summary->setVisible(stored != nullptr);
    for (QAction* action : {m_export, m_writeReport, m_label})
        action->setEnabled(!run.results.empty());
    for (const auto& [choice, name] : {std::pair(m_rooflineDevice, &SuiteResult::device),
                                       {m_scalingKernel, &SuiteResult::kernel}}) {
        std::vector<KeptChoice::Entry> entries;
        addEach(entries, run, name);
        choice->offer(entries);
    }
    plot();
}

void SuiteResults::plot() {
    m_speedUp->setMaker(
        [shown = m_report](const Dataset&, const Viewport&) { return speedUpFigure(*shown); });
    m_roofline->setMaker(
        [shown = m_report, device = m_rooflineDevice->chosen()](const Dataset&, const Viewport&) {
            return suiteRooflineFigure(*shown, device);
        });
    m_scaling->setMaker(
        [shown = m_report, kernel = m_scalingKernel->chosen(),
         measure = static_cast<ScalingMeasure>(m_scalingMeasure->currentIndex())](
            const Dataset&, const Viewport&) { return scalingFigure(*shown, kernel, measure); });
}

void SuiteResults::label() {
    const auto store = [this, database = m_database,
                        id = m_report->run.id](const Relabelling& change) {
        m_exporting.start([=] { relabelRun(database, RunKind::Suite, id, change); },
                          [this] { emit relabelled(); });
    };
    m_exporting.start(
        [database = m_database] { return listSuiteRuns(database); },
        [this, store, id = m_report->run.id](const std::vector<SuiteRunListing>& runs) {
            const auto run = std::ranges::find(runs, id, &SuiteRunListing::id);
            if (run != runs.end())
                askAboutLabel(this, run->label, run->notes, run->gitCommit, store);
        });
}

void SuiteResults::reportTo(const std::filesystem::path& file) {
    Subject subject{m_database, Subject::Kind::Suite, m_report->run.id};
    for (const KeptChoice* choice : {m_overRun, m_overDevice, m_overVariant}) {
        if (!choice->chosen().empty()) subject.baseline.push_back(choice->chosen());
    }
    m_exporting.start([subject, file] { return writeReport(subject, file); },
                      [this](const QString& message) { emit done(message); });
}

void SuiteResults::exportTo(const std::filesystem::path& folder) {
    m_exporting.start(
        [folder, shown = m_report] {
            // In a new folder, since the files' plain names may well be taken.
            const std::filesystem::path own =
                unusedFolder(folder, "suite-run-" + std::to_string(shown->run.id));
            create_directories(own);
            for (const auto& [file, content] : suiteCsvFiles(shown->run, shown->baseline))
                writeFile(own / file, content);
            return QString::fromStdString(own);
        },
        [this](const QString& written) {
            emit done(tr("Wrote the CSV files into %1").arg(written));
        });
}

}  // namespace hone
