#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/measure/probes.h"
#include "core/project/language.h"

namespace hone {

using Dimensions = std::array<std::uint64_t, 3>;
using Bytes = std::shared_ptr<const std::string>;

struct Define {
    std::string name;
    std::string value;
    /// A constexpr int instead of a macro.
    bool constant = false;
};

struct SignatureEntry {
    /// Without qualifiers; of a pointer, what it points to.
    std::string type;
    bool pointer = false;
    bool local = false;
    /// The size of what is passed; 0 where unknown.
    std::size_t bytes = 0;
};

/// A function that will be launched.
struct Entry {
    /// As the source spells it, with any template arguments.
    std::string name;
    /// PoCL generates code for one block size, and other code if no dimension has 65535 threads.
    Dimensions block{1, 1, 1};
    bool smallGrid = false;
    /// Of a host function: what it will be given, by DataType::name(), or "struct".
    std::vector<SignatureEntry> arguments;
};

/// One configuration, as the compiler sees it.
struct Build {
    /// Equal only for builds that give the same code.
    Hash key;
    Bytes source;
    /// Equal for the builds of one program, whose sources differ at most in #pragma unroll lines.
    Hash origin;
    std::vector<Define> defines;
    /// Two may have the same name.
    std::vector<Entry> entries;
    Language language = Language::Cuda;
    Toolchain toolchain = Toolchain::Default;
    std::vector<std::string> options;
    Seconds timeout{};
    /// It must not share a program with other builds, or take any other shortcut.
    bool alone = false;
    /// It goes to the front of the queue.
    bool urgent = false;
    bool wantAssembly = false;
    /// A shortcut has failed, so it is now compiled plainly.
    bool retried = false;

    /// The defines, as lines to put before the source.
    [[nodiscard]] std::string prelude() const;
};

/// A __constant__ or __device__ variable.
struct Symbol {
    /// Without namespaces.
    std::string name;
    std::string linkName;
    std::uint64_t bytes = 0;
    /// It is __constant__ and all zeros, so the program most likely expects the host to set it.
    bool blank = false;
};

struct Resources {
    double registers = unknown;
    double spillBytes = unknown;
    /// Static only.
    double sharedBytes = unknown;
    double maxBlockSize = unknown;
    double blockMultiple = unknown;
};

struct Function {
    /// Its name in the image.
    std::string name;
    std::optional<std::vector<SignatureEntry>> signature;
    Resources resources;
};

struct Binary {
    Bytes image;
    Hash imageHash;
    /// One for each of the build's entries.
    std::vector<Function> functions;
    std::vector<Symbol> symbols;
    /// The image holds other configurations too, or lacks the source's other kernels.
    bool byShortcut = false;
};

struct Built {
    Hash key;
    bool alone = false;
    /// Ok, CompileError, Timeout, or Crash where the compiler failed without judging the code.
    Status status = Status::Ok;
    std::string message;
    std::string log;
    std::string assembly;
    /// What the user should know, such as that another compiler took over.
    std::string note;
    Binary binary;
    /// This build's share of its worker's time; 0 if it came from the cache.
    double seconds = 0;
    unsigned batchSize = 1;
    unsigned worker = 0;
};

/// Implemented by each backend. It runs in a compile worker.
class Compiler {
public:
    virtual ~Compiler() = default;

    /// A result for each build, of which it sets status, log, assembly and binary. Several builds
    /// come only if canShareProgram() allowed it, and then fail or succeed together.
    virtual std::vector<Built> compile(std::span<const Build> builds) = 0;
};

/// The line of a compiler's log that best says why it failed.
std::string firstError(std::string_view log);

}  // namespace hone
