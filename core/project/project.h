#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>

#include "core/base/text.h"
#include "core/data/fill.h"
#include "core/measure/metric.h"
#include "core/project/access_kinds.h"
#include "core/project/language.h"
#include "core/space/parameter.h"

namespace hone {

/// A file as the user wrote it. The path is relative to the project's folder.
struct SourceFile {
    std::string path;
    std::string content;
};

struct Source {
    Language language = Language::Cuda;
    /// The main file with the user's headers put in place. #line directives, the first on its first
    /// line, lead back to them. Line ends are \n, and there is no byte-order mark.
    std::string text;
    /// The main file, then its headers.
    std::vector<SourceFile> files;
};

/// Unset parts follow from the type and the data's scale.
struct Tolerance {
    std::optional<double> relative;
    std::optional<double> absolute;
};

enum class Access : std::uint8_t { Read, Write, ReadWrite };

struct Argument {
    enum class Kind : std::uint8_t {
        Buffer,
        Scalar,
        Local,   ///< OpenCL's __local pointer: a size and no content
        Symbol,  ///< a __constant__ or __device__ variable of this name; not in the signature
    };

    std::string name;
    Kind kind = Kind::Buffer;
    DataType type;
    /// In elements of `type`. Expressions with `i` count scalars, lanes included.
    Expression size;
    /// Of a scalar: a number, or a list with one for each lane.
    Expression value;
    Fill fill;
    Access access = Access::Read;
    /// Of a buffer: the symbol that gets the same content, if any.
    std::string symbol;

    /// The right content after the launch: a Formula or a File. Buffers that it names hold their
    /// content from before the launch.
    Fill expect;
    /// The elements that `expect` speaks of. The others must stay untouched.
    Expression where;
    /// A statement about this whole buffer after the launch; other buffers are as before it.
    Expression check;
    Tolerance tolerance;
    Location location;
};

/// How to compile and launch one function. Expressions see constants and parameters. `grid` also
/// sees block_size_x/y/z; `sharedBytes`, the arguments and the metrics see grid_size_x/y/z too.
struct Program {
    std::shared_ptr<const Source> source;
    /// Any C++ name. Its template arguments may name parameters.
    std::string entry;
    /// "{expression}" in an option stands for its value. Options that end up empty are dropped.
    std::vector<std::string> options;
    /// Further macros, beside the parameters.
    std::vector<std::pair<std::string, Expression>> defines;
    /// Threads of a block, and blocks of the grid. All six are set.
    std::array<Expression, 3> block;
    std::array<Expression, 3> grid;
    /// Dynamic shared memory; may be empty.
    Expression sharedBytes;
    Location location;
};

/// A plain kernel with the same arguments whose outputs are the right ones.
struct ReferenceKernel {
    Program program;
    /// A value for every parameter that doesn't change the problem.
    Scope parameters;
};

/// A formula over constants, parameters, built-in metrics and the user's earlier metrics.
struct UserMetric {
    Metric metric;
    Expression formula;
};

/// Everything about one tunable kernel. It holds the content of its files, so that later edits
/// don't reach it.
struct Kernel {
    std::string name;
    /// The project or T1 file, as it was named when opened, and its text.
    std::filesystem::path projectPath;
    std::string projectText;

    Scope constants;
    std::vector<Parameter> parameters;
    std::vector<Expression> constraints;
    std::optional<Configuration> defaultConfiguration;

    Program program;
    std::vector<Argument> arguments;
    /// By the hash of their bytes: scalars of their argument's type, in this machine's byte order.
    std::map<Hash, std::shared_ptr<const std::string>> dataFiles;
    std::optional<ReferenceKernel> reference;

    /// The least that one launch must move and compute; may be empty.
    Expression bytes;
    Expression flops;
    std::vector<UserMetric> metrics;
    /// The name of a built-in or user metric.
    std::string objective = "time_ms";
    /// With more objectives, the search is for their Pareto front.
    std::vector<std::string> otherObjectives;
    /// Conditions on a result's metrics, without which it cannot win.
    std::vector<Expression> limits;
    /// The objective ranks different problems fairly, so there is one winner over them all.
    bool comparable = false;

    bool warmCache = false;
    /// For one launch.
    Seconds timeout{10};
    Seconds compileTimeout{300};

    /// The project's own search settings; the command line overrides them.
    std::optional<std::string> strategy;
    std::optional<std::uint64_t> budget;
    std::optional<Seconds> timeBudget;
    std::optional<std::uint64_t> seed;

    /// What the reader passed over or assumed, as sentences for the user.
    std::vector<std::string> notes;
    Location location;
};

}  // namespace hone
