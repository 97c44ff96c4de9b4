#pragma once

#include <map>

#include "backends/opencl/api.h"

namespace hone::opencl {

/// PoCL generates machine code when a binary is asked for, and again at the first launch of each
/// block size. This makes binaries that hold the code for their build's launch, and no other.
class PoclSpecialiser {
public:
    PoclSpecialiser(cl_context context, cl_device_id device)
        : m_context(context), m_device(device) {}

    /// `program` must be this process's only one. Empty where generating code fails.
    std::string binary(cl_program program, const Build& build);

private:
    /// The machine code of an empty kernel of this name; empty where PoCL keeps it elsewhere.
    const std::string& placeholder(const std::string& kernel);

    cl_context m_context;
    cl_device_id m_device;
    std::map<std::string, std::string> m_placeholders;
};

}  // namespace hone::opencl
