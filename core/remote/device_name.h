#pragma once

#include <string>

namespace hone {

/// "gpu1/cuda:0" is cuda:0 on the machine that ssh knows as gpu1, and "slurm:n7/cuda:0" is one on
/// a node of the allocation.
struct DeviceName {
    /// Empty for this machine.
    std::string place;
    /// Empty for that machine's default.
    std::string local;

    explicit DeviceName(const std::string& id) {
        const std::size_t slash = id.rfind('/');
        if (slash != std::string::npos) place = id.substr(0, slash);
        local = id.substr(slash + 1);
    }

    /// "cuda", "hip", "opencl" or "host".
    [[nodiscard]] std::string api() const { return local.substr(0, local.find(':')); }
};

inline constexpr std::string_view slurmPrefix = "slurm:";

inline std::string deviceAt(const std::string& place, const std::string& local) {
    return place.empty() ? local : place + "/" + local;
}

}  // namespace hone
