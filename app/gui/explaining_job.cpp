#include "app/gui/explaining_job.h"

namespace hone {

void ExplainingJob::noteStored(Stored stored) {
    post([this, stored = std::move(stored)] { m_stored = stored; });
}

}  // namespace hone
