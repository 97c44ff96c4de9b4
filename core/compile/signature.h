#pragma once

#include "core/measure/trial.h"

namespace hone {

/// What a step passes, with Hone's names of types, or "struct".
std::vector<SignatureEntry> signatureOf(const Launch& launch, const BoundStep& step);

/// How the arguments differ from the compiled functions' parameters, if they do.
std::optional<InputError> signatureMismatch(const Program& program, const Launch& launch,
                                            const Binary& binary);

}  // namespace hone
