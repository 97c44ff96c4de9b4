#pragma once

#include "core/compare/comparison.h"

namespace hone::cli {

struct CompareArguments {
    ComparedSource base;
    /// Without a database, it is the base's.
    ComparedSource latest;
    bool suite = false;
    /// In percent, with or without the sign.
    std::string threshold = "0";
    CompareOptions options;
    /// Files to write; "-" is standard output.
    std::string markdown;
    std::string junit;
};

int compareCommand(const CompareArguments& arguments, bool json);

}  // namespace hone::cli
