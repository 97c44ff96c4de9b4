#include "core/profile/rocprof.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/command.h"
#include "core/base/stopwatch.h"
#include "core/base/temporary_folder.h"
#include "core/base/toolkits.h"
#include "core/profile/breakdown.h"
#include "core/profile/source_paths.h"
#include "core/trace/thread/csv_table.h"
#include "core/trace/thread/thread_trace.h"
#include "core/trace/thread/wave_findings.h"

namespace hone {
namespace {

/// rocprofv3 refuses counters that don't fit the hardware at once, and a derived one takes several.
const std::vector<std::vector<std::string>>& amdCounterPasses() {
    static const std::vector<std::vector<std::string>> passes{
        {"SQ_WAVES", "SQ_INSTS_VALU", "SQ_INSTS_SALU", "SQ_INSTS_SMEM", "SQ_INSTS_LDS",
         "GRBM_GUI_ACTIVE"},
        {"FETCH_SIZE"},
        {"WRITE_SIZE"},
        {"OccupancyPercent"},
        {"LDSBankConflict"}};
    return passes;
}

bool isAmdPercentage(std::string_view counter) {
    return counter == "OccupancyPercent" || counter == "LDSBankConflict";
}

/// rocprofv3 searches demangled names, whose template arguments may be spelt unlike the user's.
std::string kernelPattern(std::span<const std::string> kernels) {
    std::vector<std::string> names;
    for (const std::string_view kernel : kernels) {
        const std::string_view qualified = kernel.substr(0, kernel.find('<'));
        std::string& name = names.emplace_back();
        for (const char letter : trimmed(qualified.substr(qualified.rfind(':') + 1))) {
            if (std::string_view("\\^$.|?*+()[]{}").find(letter) != std::string_view::npos)
                name += '\\';
            name += letter;
        }
    }
    return fmt::format("(^|[ :])({})($|[<(. ])", join(names, "|"));
}

/// Over all dispatches: counts add up, and percentages are averaged by duration.
Counters readAmdCounters(const std::filesystem::path& folder) {
    Counters sums;
    Counters nanoseconds;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!entry.path().string().ends_with("counter_collection.csv")) continue;
        att::CsvTable table(entry.path());
        const std::size_t name = table.column("Counter_Name");
        const std::size_t value = table.column("Counter_Value");
        const std::size_t start = table.column("Start_Timestamp");
        const std::size_t end = table.column("End_Timestamp");
        while (table.next()) {
            double weight = 1;
            if (isAmdPercentage(table.text(name))) {
                weight = std::max(table.number(end) - table.number(start), 1.0);
                nanoseconds[table.text(name)] += weight;
            }
            sums[table.text(name)] += weight * table.number(value);
        }
    }
    for (const auto& [name, total] : nanoseconds) sums[name] /= total;
    return sums;
}

/// The line of a failed run that is likeliest to say why.
std::string_view tellingLine(std::string_view messages) {
    const std::vector<std::string_view> lines = split(trimmed(messages), '\n');
    const auto error = std::ranges::find_if(lines, [](std::string_view line) {
        return lowerCase(line).find("error") != std::string::npos;
    });
    return trimmed(error != lines.end() ? *error : lines.back());
}

class RocprofSession {
public:
    RocprofSession(std::filesystem::path tool, const RocprofJob& job, Profile& profile,
                   const Control& control)
        : m_tool(std::move(tool)), m_job(job), m_profile(profile), m_control(control) {}

    void count() {
        std::vector<std::string> missing;
        std::string cause;
        bool hung = false;
        for (const std::vector<std::string>& counters : amdCounterPasses()) {
            try {
                // Where counters hang, they hang in every pass.
                if (!hung) countPass(counters);
            } catch (const Stopped&) {
                throw;
            } catch (const Error& error) {
                if (cause.empty()) cause = error.what();
                hung = m_timedOut;
            }
            std::ranges::copy_if(counters, std::back_inserter(missing), [&](const auto& counter) {
                return !m_profile.counters.contains(counter);
            });
        }
        if (missing.empty()) return;
        m_profile.notes.push_back(
            fmt::format("{} cannot be measured: {}.", join(missing, ", "),
                        cause.empty() ? "rocprofv3 gave no value for this GPU and kernel" : cause));
    }

    void trace() {
        try {
            Profile traced = tracePass("0x1");
            // A small launch can miss the one compute unit that is traced on each shader engine.
            if (rawTotals(traced.listing).hits == 0) traced = tracePass("0xFFFFFFFF");
            adopt(std::move(traced));
        } catch (const Stopped&) {
            throw;
        } catch (const Error& error) {
            m_profile.notes.push_back(fmt::format(
                "The thread trace cannot be taken: {}. It needs ROCm 7 and rocprof-trace-decoder.",
                error.what()));
        }
    }

private:
    /// Returns its messages. Throws Error where it fails.
    std::string run(std::vector<std::string> words, const TemporaryFolder& output) {
        if (m_control.stopped()) throw Stopped();
        words.insert(words.begin(), m_tool);
        words.insert(words.end(), {"--kernel-include-regex", kernelPattern(m_job.kernels), "-d",
                                   absolute(output.path()), "-o", "hone", "--"});
        words.insert(words.end(), m_job.words.begin(), m_job.words.end());
        const Stopwatch watch;
        const CommandOutput result = runProgram(
            {std::move(words), m_job.folder, m_job.limit, [&] { return m_control.stopped(); }});
        if (m_control.stopped()) throw Stopped();
        m_timedOut = watch.elapsed() > m_job.limit;
        if (result.failure.empty()) return result.err + result.out;
        const std::string_view line = tellingLine(result.err);
        throw Error(fmt::format("rocprofv3 failed ({}{}{:.300})", result.failure,
                                line.empty() ? "" : ": ", line));
    }

    void countPass(std::vector<std::string> options) {
        options.insert(options.begin(), "--pmc");
        options.insert(options.end(), {"--output-format", "csv"});
        const TemporaryFolder output;
        run(std::move(options), output);
        m_profile.counters.merge(readAmdCounters(output.path()));
    }

    Profile tracePass(const std::string& engineMask) {
        const TemporaryFolder output;
        const std::string messages = run({"--att", "--att-shader-engine-mask", engineMask}, output);
        if (!isThreadTrace(output.path())) throw Error("rocprofv3 wrote none");
        Profile traced = readThreadTrace(output.path());
        if (lowerCase(messages).find("data lost") != std::string::npos)
            traced.notes.emplace_back("rocprofv3 lost some of the trace, so it is incomplete.");
        return traced;
    }

    void adopt(Profile traced) {
        m_profile.listing = std::move(traced.listing);
        m_profile.waves = std::move(traced.waves);
        matchSourcePaths(m_profile.listing, m_profile.sources);
        std::set<std::string> lacking;
        for (const Instruction& instruction : m_profile.listing.instructions) {
            for (const SourcePlace& place : instruction.lines) lacking.insert(place.file);
        }
        for (const SourceFile& source : m_profile.sources) lacking.erase(source.path);
        for (SourceFile& source : traced.sources) {
            if (lacking.contains(source.path)) m_profile.sources.push_back(std::move(source));
        }
        // Those of `traced` name its files as the compiler did.
        std::ranges::move(att::waveFindings(m_profile), std::back_inserter(m_profile.findings));
        std::ranges::move(traced.notes, std::back_inserter(m_profile.notes));
    }

    std::filesystem::path m_tool;
    const RocprofJob& m_job;
    Profile& m_profile;
    const Control& m_control;
    bool m_timedOut = false;
};

}  // namespace

std::filesystem::path findRocprof() {
    return findToolkitProgram("rocprofv3", rocmFolders());
}

void profileWithRocprof(const RocprofJob& job, Profile& profile, const Control& control) {
    std::filesystem::path tool = findRocprof();
    if (tool.empty()) {
        profile.notes.emplace_back(
            "Counters and the thread trace need rocprofv3, from ROCm's package rocprofiler-sdk. It "
            "is not in $ROCM_PATH/bin, /opt/rocm/bin or PATH.");
        return;
    }
    RocprofSession session(std::move(tool), job, profile, control);
    job.stage("counters");
    session.count();
    job.stage("thread trace");
    session.trace();
}

}  // namespace hone
