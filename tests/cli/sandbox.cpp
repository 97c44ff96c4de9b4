#include "tests/cli/sandbox.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <fstream>
#include <thread>

#include "core/base/files.h"
#include "tests/cli/amd_double.h"

namespace hone::test {

bool hasCuda() {
    static const bool found = [] {
        const bool listed =
            Sandbox().hone("devices --json").out.find("cuda:0") != std::string::npos;
        if (!listed) reportSkip("the tests that need a CUDA device");
        return listed;
    }();
    return found;
}

bool hasHiprtc() {
    static const bool found = [] {
        const AmdDouble amd;
        const bool lacking =
            Sandbox().hone("devices").err.find("found no HIPRTC") != std::string::npos;
        if (lacking) reportSkip("the tests of HIP's launch path, which need HIPRTC");
        return !lacking;
    }();
    return found;
}

std::vector<std::string> languages() {
    if (const char* only = std::getenv("HONE_TEST_LANGUAGE")) return {only};
    if (hasCuda()) return {"cl", "cu"};
    return {"cl"};
}

void Sandbox::writeTwin(const std::string& name) {
    write("opencl_names.cuh", readFile(sourceFolder() / "tests/cases/opencl_names.cuh"));
    write(name + ".cu", fmt::format("#include \"opencl_names.cuh\"\n#include \"{}.cl\"\n", name));
}

void Sandbox::writeProject(const std::string& language, const std::string& kernel,
                           const std::string& project) {
    write("k.cl", kernel);
    writeTwin("k");
    write("p.hone.toml",
          fmt::format("format = 1\n[kernel.k]\nsource = \"k.{}\"\n{}", language, project));
}

void Sandbox::copyCase(const std::string& language, const std::string& name) {
    const std::filesystem::path cases = sourceFolder() / "tests/cases";
    write(name + ".cl", readFile(cases / (name + ".cl")));
    writeTwin(name);
    std::string project = readFile(cases / (name + ".hone.toml"));
    write("p.hone.toml", project.replace(project.find(".cl\"") + 1, 2, language));
}

TempFolder& Sandbox::cache() {
    static TempFolder folder;
    return folder;
}

pid_t Sandbox::start(const std::string& words) {
    const int number = ++m_commands;
    const std::string line = fmt::format("exec \"$0\" {0} >{1}.out 2>{1}.err", words, number);
    const pid_t process = fork();
    if (process == 0) {
        current_path(path());
        setenv("XDG_CACHE_HOME", m_cache.c_str(), 1);
        setenv("HONE_TEST_SANDBOX", path().c_str(), 1);
        execl("/bin/sh", "sh", "-c", line.c_str(), (binaryFolder() / "hone").c_str(), nullptr);
        _exit(127);
    }
    m_running[process] = number;
    return process;
}

Output Sandbox::finish(pid_t process) {
    int status = 0;
    waitpid(process, &status, 0);
    const auto stream = [&](const char* name) {
        return readFile(path() / fmt::format("{}.{}", m_running.at(process), name));
    };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, stream("out"), stream("err")};
}

Output Sandbox::hone(const std::string& words) {
    return finish(start(words));
}

Json Sandbox::tune(const std::string& words) {
    const Output output = hone("tune p.hone.toml --json " + words);
    INFO(output.err);
    REQUIRE_FALSE(output.out.empty());
    Json summary = output.json();
    REQUIRE(output.status == (summary["best"].is_null() ? 1 : 0));
    return summary;
}

Json Sandbox::results() {
    const Output output = hone("export p.hone.db --format json");
    if (output.status != 0 || output.json()["runs"].empty()) return Json::array();
    return output.json()["runs"].back()["results"];
}

std::vector<pid_t> Sandbox::processes(std::string_view mark) const {
    const auto holds = [](const std::filesystem::path& file, std::string_view text) {
        std::string content;
        std::getline(std::ifstream(file), content, '\xFF');
        return content.find(text) != std::string::npos;
    };
    std::vector<pid_t> found;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        if (holds(entry.path() / "environ", path().string()) &&
            holds(entry.path() / "cmdline", mark)) {
            found.push_back(std::stoi(entry.path().filename()));
        }
    }
    return found;
}

double peakMegabytes(pid_t process) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    double kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> kibibytes;
    }
    return kibibytes * 1.024e-3;
}

bool eventually(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 1200; ++tries) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return false;
}

}  // namespace hone::test
