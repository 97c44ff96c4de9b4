#pragma once

#include <QWidget>

#include "core/analysis/suite_figures.h"
#include "views/common/shown_run.h"

class QComboBox;
class QLabel;
class QTabWidget;

namespace hone {

class KeptChoice;
class PlotView;
class SheetView;

/// One of a database's suite runs, against a chosen baseline: its table and its plots.
class SuiteResults : public QWidget {
    Q_OBJECT

public:
    /// `plan` gets the first tab.
    explicit SuiteResults(QWidget* plan);
    ~SuiteResults() override;

    /// Oldest first. It shows the newest, unless the user has chosen one of them.
    void showRuns(std::vector<SuiteRun> runs, std::filesystem::path database);
    /// Drops that choice, and brings the table forward if the plan is.
    void turnToNewest();

signals:
    void done(const QString& message);
    void failed(const QString& message);
    /// The runs are to be read again.
    void relabelled();

private:
    void addPlots();
    [[nodiscard]] const SuiteRun* runNumbered(const std::string& id) const;
    /// Also offers what suits the run.
    [[nodiscard]] SuiteBaseline chooseBaseline(const SuiteRun& run);
    void report();
    void plot();
    void label();
    void exportTo(const std::filesystem::path& folder);
    void reportTo(const std::filesystem::path& file);

    std::filesystem::path m_database;
    std::vector<SuiteRun> m_runs;
    std::shared_ptr<const SuiteReport> m_report;
    /// Plots need one. It stays empty, and passes on their failures.
    ShownRun m_noRun;
    KeptChoice* m_run;
    KeptChoice* m_overVariant;
    KeptChoice* m_overDevice;
    KeptChoice* m_overRun;
    KeptChoice* m_rooflineDevice;
    KeptChoice* m_scalingKernel;
    QComboBox* m_scalingMeasure;
    QAction* m_export;
    QAction* m_writeReport;
    QAction* m_label;
    QTabWidget* m_tabs;
    SheetView* m_table;
    PlotView* m_speedUp;
    PlotView* m_roofline;
    PlotView* m_scaling;
    QLabel* m_summary;
    BackgroundJob m_exporting;
};

}  // namespace hone
