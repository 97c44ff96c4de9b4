#pragma once

#include "core/authoring/guessing/declarations.h"

namespace hone::guessing {

/// How the source's host code launches a kernel. Everything is empty where it doesn't.
struct LaunchSite {
    /// The launching function's code up to there, which gives the names below their values.
    Tokens before;
    std::vector<Tokens> templateArguments;
    /// An expression for each axis.
    std::vector<Tokens> block;
    /// Where the block is given as one name.
    std::string blockVariable;
    Tokens sharedBytes;
    /// The grid has one block for each multiprocessor.
    bool fillsDevice = false;
};

/// The first launch with <<< >>> or hipLaunchKernelGGL.
LaunchSite findLaunchSite(const Declarations& declared, const std::string& kernel);

/// Whether it has a main function or launches any kernel.
bool hasHostCode(const Declarations& declared);

}  // namespace hone::guessing
