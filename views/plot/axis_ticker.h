#pragma once

#include <qcustomplot.h>

#include "core/analysis/figure.h"

namespace hone {

/// Round ticks for an Axis at any zoom, in a unit that suits its size.
class AxisTicker : public QCPAxisTicker {
public:
    AxisTicker(Axis axis, const Scale& scale, int ticks);

    /// "Time (us)"
    [[nodiscard]] QString title() const;

protected:
    double getTickStep(const QCPRange& range) override;
    QVector<double> createTickVector(double step, const QCPRange& range) override;
    int getSubTickCount(double /*step*/) override { return 0; }
    QString getTickLabel(double tick, const QLocale& locale, QChar format, int precision) override;

private:
    QVector<double> roundTicks(double step, const QCPRange& range);

    Axis m_axis;
    bool m_logarithmic;
    /// From the data's unit to the one shown.
    double m_factor = 1;
};

}  // namespace hone
