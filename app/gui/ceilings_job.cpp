#include "app/gui/ceilings_job.h"

#include "core/suite/ceilings.h"

namespace hone {

CeilingsJob::CeilingsJob(const std::string& device) : QueuedJob({device}) {
    setLoaded();
}

QueuedJob::Ending CeilingsJob::work(Control& control) {
    const std::string& device = devices().front();
    if (std::isnan(measureCeilings(device, control).memoryBytesPerSecond))
        return {false, "The ceilings of " + device +
                           " could not be measured: Hone's portable kernels don't run there."};
    return {true, "Measured the ceilings of " + device + "."};
}

QString CeilingsJob::activity() const {
    return tr("Measuring the ceilings of %1…").arg(QString::fromStdString(devices().front()));
}

}  // namespace hone
