#pragma once

#include "core/schedule/crew.h"
#include "core/schedule/ledger.h"

namespace hone {

/// Compiles the leaders and the default configuration plainly, checks them again, and then times
/// them in turn, cold and warm, so that drift falls on all alike. Their rows get the new times.
/// Returns them best first. `tick` is called often.
std::vector<Finalist> runFinalRound(Planner& planner, Crew& crew, Ledger& ledger,
                                    const std::function<void()>& tick);

}  // namespace hone
