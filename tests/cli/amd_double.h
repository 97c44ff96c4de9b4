#pragma once

#include <catch2/catch.hpp>
#include <map>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "tests/support/environment.h"

namespace hone::test {

/// While one lives, every `hone` that is started finds identical AMD GPUs, hip:0 and on, which are
/// tests/rocm/double. They run only the kernels of tests/cases/amd_double.hip. On their clock a
/// launch takes a microsecond for each block. The test fails if Hone misuses the API.
class AmdDouble {
public:
    explicit AmdDouble(int devices = 1) {
        create_directories(m_folder.path() / "lib");
        create_symlink(library(), m_folder.path() / "lib/libamdhip64.so.7");
        // HIPRTC stays the real one.
        if (const char* rocm = std::getenv("ROCM_PATH")) linkLibrariesOf(rocm);
        set("ROCM_PATH", m_folder.path());
        set("HIP_DOUBLE_FOLDER", m_folder.path());
        set("HIP_DOUBLE_DEVICES", std::to_string(devices));
    }

    ~AmdDouble() {
        const std::string complaints = contentOf("complaints");
        if (!complaints.empty()) FAIL_CHECK("Hone broke these rules of HIP:\n" << complaints);
        for (const auto& [name, value] : m_before) {
            value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
        }
    }

    static std::filesystem::path library() { return binaryFolder() / "libamd_double.so"; }

    /// gfx90a unless this is called. gfx942 has no textures.
    void setTarget(const std::string& target) { set("HIP_DOUBLE_TARGET", target); }
    /// Each launch of a test's kernel takes this much longer, in real time too.
    void setLaunchMilliseconds(double time) { set("HIP_DOUBLE_LAUNCH_MS", std::to_string(time)); }
    /// On the device's clock, each is up to this much shorter or longer.
    void setJitterMilliseconds(double time) { set("HIP_DOUBLE_JITTER_MS", std::to_string(time)); }
    /// From the first of them on, each event takes this much longer.
    void slowEventsLater(double time) { set("HIP_DOUBLE_LATER_EVENT_MS", std::to_string(time)); }
    /// For a suite, since the double cannot run the kernels that measure them.
    static void giveCeilings(TempFolder& cache) {
        cache.write("hone/ceilings/" + hashBytes("hip AMD test double").hex() + ".json", "{}");
    }
    /// After so many launches of a test's kernel the next fails, as does every later use or
    /// opening.
    void killAfter(int device, int launches) {
        set("HIP_DOUBLE_DIES_" + std::to_string(device), std::to_string(launches));
    }
    /// Gives hip:0 the sensors of tests/sensors/nvml_double.cpp, or those of amd_smi_double.cpp.
    void addNvml() {
        create_directories(folder() / "nvml");
        create_symlink(binaryFolder() / "libnvml_double.so", folder() / "nvml/libnvidia-ml.so.1");
        const char* before = std::getenv("LD_LIBRARY_PATH");
        set("LD_LIBRARY_PATH",
            (folder() / "nvml").string() + (before != nullptr ? ":" + std::string(before) : ""));
    }
    void addAmdSmi() const {
        remove(folder() / "lib/libamd_smi.so.26");
        create_symlink(binaryFolder() / "libamd_smi_double.so", folder() / "lib/libamd_smi.so.26");
    }
    /// Where the doubles keep their state.
    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder.path(); }
    /// Of a test's kernel, in all processes so far.
    [[nodiscard]] std::size_t launches(int device) const {
        return contentOf("launches-" + std::to_string(device)).size();
    }

    /// Writes p.hone.toml, in which `scale` doubles 4096 floats. `keys` follow in its table, and
    /// must give block_size_x. `factor` and `count` are the expressions of those arguments.
    static void writeProject(TempFolder& folder, const std::string& keys,
                             const std::string& factor = "2", const std::string& count = "4096") {
        folder.write("k.hip", readFile(sourceFolder() / "tests/cases/amd_double.hip"));
        folder.write("p.hone.toml", R"(format = 1
[kernel.scale]
source = "k.hip"
problem_size = [")" + count + R"("]
arguments = [{ name = "out", type = "float32", size = 4096, expect = "2 * x[i]" },
             { name = "x", type = "float32", size = 4096, fill = "random" },
             { name = "factor", type = "float32", value = ")" +
                                        factor + R"(" },
             { name = "count", type = "int32", value = ")" +
                                        count + "\" }]\n" + keys);
    }

private:
    void set(const std::string& name, const std::string& value) {
        const char* before = std::getenv(name.c_str());
        m_before.emplace(name,
                         before != nullptr ? std::optional<std::string>(before) : std::nullopt);
        setenv(name.c_str(), value.c_str(), 1);
    }

    void linkLibrariesOf(const std::filesystem::path& rocm) const {
        std::error_code isAbsent;
        for (const auto& entry : std::filesystem::directory_iterator(rocm / "lib", isAbsent)) {
            std::error_code isThereAlready;
            create_symlink(entry.path(), m_folder.path() / "lib" / entry.path().filename(),
                           isThereAlready);
        }
    }

    [[nodiscard]] std::string contentOf(const std::string& name) const {
        return exists(m_folder.path() / name) ? readFile(m_folder.path() / name) : "";
    }

    TempFolder m_folder;
    std::map<std::string, std::optional<std::string>> m_before;
};

}  // namespace hone::test
