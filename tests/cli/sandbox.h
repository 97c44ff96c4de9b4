#pragma once

#include <sys/types.h>

#include <nlohmann/json.hpp>

#include "tests/support/environment.h"

namespace hone::test {

using Json = nlohmann::json;

struct Output {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] Json json() const { return Json::parse(out); }
};

/// "cl", and "cu" where there is a CUDA device; or only $HONE_TEST_LANGUAGE.
std::vector<std::string> languages();
/// Reports a skip where there is none.
bool hasCuda();
/// Whether kernels can be compiled for AMD. Reports a skip where they cannot.
bool hasHiprtc();

/// A folder in which the real `hone` runs.
class Sandbox : public TempFolder {
public:
    /// Writes an OpenCL kernel as k.cl and, for "cu", its CUDA twin. The project is p.hone.toml:
    /// `project` follows the line that names the source of kernel `k`.
    void writeProject(const std::string& language, const std::string& kernel,
                      const std::string& project);
    /// Copies a project of tests/cases, or makes its CUDA twin.
    void copyCase(const std::string& language, const std::string& name);

    /// $XDG_CACHE_HOME. One serves all tests, as it does all of a user's projects.
    static TempFolder& cache();
    /// Takes the place of that one here.
    void useCache(const std::filesystem::path& folder) { m_cache = folder; }

    /// The words are split by the shell.
    Output hone(const std::string& words);
    pid_t start(const std::string& words);
    Output finish(pid_t process);
    /// `hone tune p.hone.toml --json`, which must not find fault with its input.
    Json tune(const std::string& words = "");
    /// The results of the last run in p.hone.db.
    Json results();
    /// The processes that were started here and still run, with this in their command line.
    [[nodiscard]] std::vector<pid_t> processes(std::string_view mark = "") const;

private:
    void writeTwin(const std::string& name);
    std::filesystem::path m_cache = cache().path();
    int m_commands = 0;
    std::map<pid_t, int> m_running;
};

/// The most memory that a running process has held, in MB; 0 once it is gone.
double peakMegabytes(pid_t process);

/// Whether `condition` came true within a minute.
bool eventually(const std::function<bool()>& condition);

}  // namespace hone::test
