#include "views/power/power_view.h"

namespace hone {

PowerView::PowerView(ShownRun& shown)
    : PlotStack(tr("Power"), shown.reporter()),
      m_shown(shown),
      m_whenReadingIsSeen(*this, [this] { read(); }),
      m_reading(shown.reporter()) {
    connect(&shown, &ShownRun::runChanged, this, [this] {
        m_reading.cancel();
        m_log = std::make_shared<PowerLog>();
        setMaker([](const Viewport&) { return std::vector<Figure>(1); });
        showAll();
        m_whenReadingIsSeen.request();
    });
    connect(&shown, &ShownRun::resultsChanged, this, [this] { m_whenReadingIsSeen.request(); });
    connect(&shown, &ShownRun::selectionChanged, this, [this] {
        if (!m_log->readings.empty()) plot();
    });
    connect(this, &PlotStack::escaped, this, [this] { m_shown.select({}, std::nullopt); });
    connect(this, &PlotStack::clicked, this, [this](std::size_t plot, double seconds, double y) {
        const std::optional<Row> row = resultAtTime(*m_log, m_shown.data().table, seconds,
                                                    plot == 0 ? deviceOfLane(*m_log, y) : "");
        m_shown.select(row ? RowSet{*row} : RowSet(), row);
    });
    m_whenReadingIsSeen.request();
}

void PowerView::read() {
    m_reading.start(
        [results = m_shown.data()] {
            return std::make_shared<const PowerLog>(
                results.table.empty() ? PowerLog()
                                      : readPowerLog(results.database, results.table.run()));
        },
        [this](std::shared_ptr<const PowerLog> log) {
            m_log = std::move(log);
            plot();
        });
}

void PowerView::plot() {
    setMaker([log = m_log, results = m_shown.data()](const Viewport& area) {
        return powerFigures(*log, results, area);
    });
}

}  // namespace hone
