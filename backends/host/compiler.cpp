#include "backends/host/compiler.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/host/glue.h"
#include "backends/host/processor.h"
#include "backends/host/toolchain.h"
#include "core/base/command.h"
#include "core/base/files.h"
#include "core/base/temporary_folder.h"
#include "core/project/source_lines.h"

namespace hone::host {
namespace {

namespace fs = std::filesystem;

/// A compiler has rejected the code, and its reasons are in the log.
class Rejected : public std::exception {};

/// Spells the errors of gfortran and the linker as firstError() knows them.
std::string tidyLog(std::string log, const fs::path& folder) {
    const std::array<std::pair<std::string, std::string>, 5> changes{
        {{folder.string() + "/", ""},
         {": Error:", ": error:"},
         {": Fatal Error:", ": fatal error:"},
         {": undefined reference", ": error: undefined reference"},
         {": cannot find -l", ": error: cannot find -l"}}};
    for (const auto& [from, to] : changes) {
        for (std::size_t at = 0; (at = log.find(from, at)) != std::string::npos; at += to.size())
            log.replace(at, from.size(), to);
    }
    return std::string(trimmed(log));
}

/// One build, in a temporary folder of its own.
class Job {
public:
    explicit Job(const Build& build) : m_build(build), m_flags(flagsFor(build)) {}

    Built run() {
        try {
            m_compiler = compilerCommand(m_build.language, m_build.toolchain);
            m_build.language == Language::Fortran ? compileFortran() : compileC();
        } catch (const Rejected&) {
            if (m_built.status == Status::Ok) m_built.status = Status::CompileError;
        } catch (const Error& error) {
            m_built.status = Status::CompileError;
            m_built.log += fmt::format("error: {}", error.what());
        }
        if (m_built.status != Status::Ok) m_built.binary = {};
        m_built.log = tidyLog(m_built.log, m_folder.path());
        return std::move(m_built);
    }

private:
    void write(const std::string& name, std::string_view text) const {
        writeFile(m_folder.path() / name, text, Durability::Unsynced);
    }

    /// Returns what the program printed to standard output.
    std::string execute(Words words) {
        CommandOutput output = runProgram({std::move(words), m_folder.path()});
        m_built.log += output.err;
        if (output.failure.empty()) return std::move(output.out);
        if (!output.failure.starts_with("exit status")) {
            m_built.status = Status::Crash;
            m_built.message = "the compiler failed: " + output.failure;
        }
        throw Rejected();
    }

    void link(const Words& inputs) {
        const bool isNvcc = m_build.toolchain == Toolchain::Nvcc;
        // Line tables let the linker say where an undefined name is used.
        const Words own = isNvcc ? Words{"-Xlinker=--no-undefined"}
                                 : Words{"-gdwarf-4", "-g1", "-Wl,--no-undefined"};
        execute(m_compiler + Words{"-shared", "-o", "library.so"} + own + inputs + m_flags +
                Words{"-lm"});
        if (!exists(m_folder.path() / "library.so"))
            throw Error("these options yield no shared library");
        m_built.binary.image =
            std::make_shared<const std::string>(readFile(m_folder.path() / "library.so"));
        m_built.binary.imageHash = hashBytes(*m_built.binary.image);
    }

    void addFunction(std::span<const FormalParameter> parameters) {
        const std::size_t at = m_built.binary.functions.size();
        m_built.binary.functions.push_back(
            {trampolineName(at), signatureFor(m_build.entries[at], parameters)});
    }

    void addAssembly(const std::string& file) {
        if (!m_build.wantAssembly) return;
        const Words mode = m_build.toolchain == Toolchain::Nvcc ? Words{"-ptx"}
                           : m_build.toolchain == Toolchain::Hipcc
                               ? Words{"-S", "--cuda-device-only"}
                               : Words{"-S"};
        const Words words = m_compiler + mode + Words{"-w", "-o", "code.s", file} + m_flags;
        if (runProgram({words, m_folder.path()}).failure.empty())
            m_built.assembly = readFile(m_folder.path() / "code.s");
    }

    /// Or C++.
    void compileC() {
        const std::string file = m_build.toolchain == Toolchain::Nvcc    ? "source.cu"
                                 : m_build.toolchain == Toolchain::Hipcc ? "source.hip"
                                 : m_build.language == Language::Cpp     ? "source.cpp"
                                                                         : "source.c";
        const std::string text = m_build.prelude() + *m_build.source;
        Glue glue;
        if (file == "source.c") {
            write(file, text);
            glue = cGlue(m_build.entries, execute(m_compiler + Words{"-E", "-w", file} + m_flags));
        } else {
            glue = cppGlue(m_build.entries);
        }
        // As system headers they are exempt from the user's -Werror.
        write("hone_before.h", "#pragma GCC system_header\n" + glue.before);
        write("hone_after.h", "#pragma GCC system_header\n" + glue.after);
        write(file, "#include \"hone_before.h\"\n" + text + "\n#include \"hone_after.h\"\n");
        try {
            link({file});
        } catch (const Rejected&) {
            const std::string first = firstError(m_built.log);
            if (first.find("no matching function") == std::string::npos ||
                !first.starts_with("entry:"))
                throw;
            m_built.log.clear();
            throw Error(
                "the entry must be one function with a fixed list of parameters: not overloaded, "
                "and with all its template arguments");
        }
        for (std::size_t at = 0; at < m_build.entries.size(); ++at)
            addFunction(readRecord(*m_built.binary.image, at));
        addAssembly(file);
    }

    void compileFortran() {
        if (m_build.toolchain != Toolchain::Default)
            throw Error("nvcc and hipcc don't compile Fortran");
        const std::string file =
            isFixedForm(mainFileOf(*m_build.source)) ? "source.f" : "source.f90";
        write(file, m_build.prelude() + *m_build.source);
        // A macro's value may lengthen a line. Fixed form keeps its limit: text beyond it is
        // comment.
        m_flags = Words{"-cpp", "-ffree-line-length-none", "-fno-diagnostics-show-caret"} + m_flags;
        const std::string dump =
            execute(m_compiler + Words{"-c", "-gdwarf-4", "-g1", "-fdump-fortran-original", file} +
                    m_flags);
        const bool bareNames = std::ranges::count(m_flags, "-fno-underscoring") > 0;
        const FortranGlue glue = fortranGlue(m_build.entries, dump, bareNames ? "" : "_");
        write("glue.c", glue.source);
        execute(compilerCommand(Language::C) + Words{"-c", "-O1", "-fPIC", "glue.c"});
        try {
            link({"source.o", "glue.o"});
        } catch (const Rejected&) {
            if (m_built.log.find("glue.c:") == std::string::npos) throw;
            m_built.log.clear();
            throw Error("the entry is private to its module; make it public");
        }
        for (const std::vector<FormalParameter>& parameters : glue.parameters)
            addFunction(parameters);
        addAssembly(file);
    }

    const Build& m_build;
    Words m_flags;
    Words m_compiler;
    TemporaryFolder m_folder;
    Built m_built;
};

class HostCompiler final : public Compiler {
public:
    std::vector<Built> compile(std::span<const Build> builds) override {
        std::vector<Built> results;
        for (const Build& build : builds) results.push_back(Job(build).run());
        return results;
    }
};

}  // namespace

std::unique_ptr<Compiler> makeCompiler() {
    return std::make_unique<HostCompiler>();
}

}  // namespace hone::host

std::string hone::hostCompilerName() {
    const std::string identity = host::installedCompilers() + host::describeProcessor().target;
    return "system compilers " + hashBytes(identity).hex().substr(0, 16);
}
