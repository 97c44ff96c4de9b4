#pragma once

#include "backends/cuda/driver.h"

namespace hone::cuda {

/// Throws LaunchRefused, naming the rule that `map` breaks.
gpu::EncodedTensorMap encodeTensorMap(const Driver& driver, const TensorMap& map,
                                      gpu::Address data);

}  // namespace hone::cuda
