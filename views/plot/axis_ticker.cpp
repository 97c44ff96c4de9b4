#include "views/plot/axis_ticker.h"

namespace hone {

AxisTicker::AxisTicker(Axis axis, const Scale& scale, int ticks)
    : m_axis(std::move(axis)), m_logarithmic(scale.logarithmic) {
    setTickCount(ticks);
    const double typical = scale.logarithmic ? std::sqrt(scale.low * scale.high) : scale.high;
    if (m_axis.unit == "ms" && typical < 1) {
        m_axis.unit = "us";
        m_factor = 1e3;
    } else if (m_axis.unit == "ms" && typical >= 1e4) {
        m_axis.unit = "s";
        m_factor = 1e-3;
    }
    if (m_axis.unit != "B" || m_logarithmic) return;
    for (const char* unit : {"KiB", "MiB", "GiB", "TiB"}) {
        if (scale.high * m_factor < 4096) break;
        m_axis.unit = unit;
        m_factor /= 1024;
    }
}

QString AxisTicker::title() const {
    QStringList remarks;
    if (!m_axis.unit.empty()) remarks << QString::fromStdString(m_axis.unit);
    if (m_logarithmic) remarks << QObject::tr("log scale");
    const QString label = QString::fromStdString(m_axis.label);
    return remarks.isEmpty() ? label : label + " (" + remarks.join(", ") + ")";
}

double AxisTicker::getTickStep(const QCPRange& range) {
    if (!m_axis.categories.empty()) return std::ceil(range.size() / tickCount());
    const double step = QCPAxisTicker::getTickStep(range * m_factor) / m_factor;
    return m_axis.whole ? std::max(1.0, std::floor(step)) : step;
}

QVector<double> AxisTicker::createTickVector(double step, const QCPRange& range) {
    QVector<double> ticks = roundTicks(step, range);
    if (!m_axis.rims) return ticks;
    // A number too near a rim would run into its label.
    const double clearance = std::pow(range.upper / range.lower, 0.7 / tickCount());
    ticks.removeIf([&](double tick) {
        return tick < m_axis.rims->zero * clearance || tick > m_axis.rims->infinity / clearance;
    });
    return QVector<double>{m_axis.rims->zero} + ticks + QVector<double>{m_axis.rims->infinity};
}

QVector<double> AxisTicker::roundTicks(double step, const QCPRange& range) {
    const double decades = m_logarithmic ? std::log10(range.upper / range.lower) : 0;
    // Over a short stretch, evenly spaced values read better than the few round ones.
    if (decades < 0.5) return QCPAxisTicker::createTickVector(step, range);

    const double room = tickCount() / decades;
    const int stride = std::max(1, qRound(1 / room));
    QVector<double> ticks;
    for (int power = qFloor(std::log10(range.lower)); power <= std::log10(range.upper);
         power += stride) {
        const double decade = std::pow(10.0, power);
        ticks << decade;
        if (room >= 2) ticks << 2 * decade << 5 * decade;
        if (room >= 4) ticks << 3 * decade;
        if (room >= 7) ticks << 1.5 * decade << 4 * decade << 7 * decade;
    }
    std::ranges::sort(ticks);
    return ticks;
}

QString AxisTicker::getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                                 int /*precision*/) {
    if (!m_axis.categories.empty()) {
        const bool named = tick >= 0 && tick < static_cast<double>(m_axis.categories.size());
        return named ? QString::fromStdString(m_axis.categories[qRound(tick)]) : QString();
    }
    if (m_axis.rims && tick == m_axis.rims->zero) return "0";
    if (m_axis.rims && tick == m_axis.rims->infinity) return "∞";
    if (m_axis.unit == "B" && m_logarithmic) {
        // Its ticks are round in decimal, and no one unit suits them all.
        QString prefix;
        for (const char* next : {" k", " M", " G", " T"}) {
            if (tick < 1000) break;
            tick /= 1000;
            prefix = next;
        }
        return QString::number(tick, 'g', 9) + prefix;
    }
    return QString::number(tick * m_factor, 'g', 9);
}

}  // namespace hone
