#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>

#include "core/base/text.h"
#include "core/data/fill.h"
#include "core/measure/metric.h"
#include "core/measure/probes.h"
#include "core/project/access_kinds.h"
#include "core/project/language.h"
#include "core/project/source_file.h"
#include "core/space/parameter.h"

namespace hone {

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

enum class Access : std::uint8_t {
    Read,
    Write,
    ReadWrite,
    Scratch,  ///< written, but nothing is asked of its content
};

struct Argument {
    enum class Kind : std::uint8_t {
        Buffer,
        Scalar,
        Local,      ///< OpenCL's __local pointer: a size and no content
        Symbol,     ///< a __constant__ or __device__ variable of this name; not in the signature
        Struct,     ///< passed by value
        Texture,    ///< a view of a buffer
        TensorMap,  ///< likewise
    };

    std::string name;
    Kind kind = Kind::Buffer;
    /// With a `typeParameter`, the widest of its kind, in which the content is made.
    DataType type;
    /// The parameter that names the type in which it is stored, if one does.
    std::string typeParameter;
    /// It is in the signature of a function whose step doesn't list its own arguments.
    bool listed = true;
    /// In elements of `type`. Expressions with `i` count scalars, lanes included.
    Expression size;
    /// Of a scalar: a number, or a list with one for each lane.
    Expression value;
    Fill fill;
    /// Takes the place of `fill` while it is timed.
    Fill timingFill;
    Access access = Access::Read;
    Placement placement = Placement::Device;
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

    /// A struct's fields, or the buffer of a view.
    std::vector<std::string> members;
    /// Of a view; see Texture and TensorMap.
    std::vector<Expression> shape;
    std::vector<Expression> strides;
    std::vector<Expression> box;
    Expression swizzleBytes;
    TextureSampling sampling;
    Location location;
};

/// What a step passes: one of the kernel's arguments, or a scalar of its own.
struct Operand {
    std::string name;
    DataType type;
    Expression value;
};

/// Expressions see constants, parameters, `rep` and the indices of the loops around. `grid` also
/// sees block_size_x/y/z, and the rest of a launch grid_size_x/y/z too.
struct Step {
    enum class Kind : std::uint8_t { Launch, Loop, Swap };

    Kind kind = Kind::Launch;
    /// It is skipped unless this is empty or holds.
    Expression when;

    /// Any C++ name. Its template arguments may name parameters.
    std::string entry;
    /// Threads of a block, and blocks of the grid. All six are set.
    std::array<Expression, 3> block;
    std::array<Expression, 3> grid;
    /// These may be empty; see Geometry.
    Expression sharedBytes;
    std::array<Expression, 3> cluster;
    Expression cooperative;
    Expression startsEarly;
    Expression threads;
    /// Nothing for the kernel's listed arguments. Of a swap, two buffers.
    std::optional<std::vector<Operand>> operands;

    /// A loop runs `steps` `count` times; `index` may be empty.
    std::string index;
    Expression count;
    std::vector<Step> steps;
    Location location;
};

/// How to compile one source, and what to launch from it. Expressions see constants and parameters.
struct Program {
    /// With a generator, it has a language and the command's files, but no text.
    std::shared_ptr<const Source> source;
    /// A command that prints each configuration's source. Its words are expanded as options are.
    std::vector<std::string> generator;
    std::vector<std::filesystem::path> includeFolders;
    Toolchain toolchain = Toolchain::Default;
    /// "{expression}" in an option stands for its value. Options that end up empty are dropped.
    std::vector<std::string> options;
    /// Further macros, beside the parameters.
    std::vector<std::pair<std::string, Expression>> defines;
    /// False for a reference that is another variant, and so knows none of them.
    bool seesParameters = true;
    std::vector<Step> steps{1};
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

/// Which results get their energy measured.
enum class EnergyFor : std::uint8_t {
    None,
    Contenders,  ///< those that could reach the front of time and energy
    All,
};

/// The kernel's name and the variant's, which may be empty, in "NAME/VARIANT".
inline std::pair<std::string, std::string> splitVariant(const std::string& name) {
    const std::size_t slash = name.rfind('/');
    if (slash == std::string::npos) return {name, ""};
    return {name.substr(0, slash), name.substr(slash + 1)};
}

/// Everything about one tunable kernel. It holds the content of its files, so that later edits
/// don't reach it.
struct Kernel {
    /// "NAME" or "NAME/VARIANT".
    std::string name;
    std::string group;
    std::vector<std::string> features;
    /// The project or T1 file, as it was named when opened, and its text.
    std::filesystem::path projectPath;
    std::string projectText;

    Scope constants;
    /// Those that LoadOptions replaced, which the text doesn't show.
    Scope replacedConstants;
    /// Empty unless the kernel has one that follows from its constants.
    std::vector<std::int64_t> problemSize;
    std::vector<Parameter> parameters;
    std::vector<Expression> constraints;
    std::optional<Configuration> defaultConfiguration;

    Program program;
    std::vector<Argument> arguments;
    /// By the hash of their bytes: scalars of their argument's type, in this machine's byte order.
    std::map<Hash, std::shared_ptr<const std::string>> dataFiles;
    /// Where they were read, as SourceFile::path.
    std::vector<std::string> dataPaths;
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

    /// Results get the error metrics.
    bool measuresError = false;
    EnergyFor energy = EnergyFor::None;
    /// Hardware counters that every result gets as metrics, after the built-in ones.
    std::vector<std::string> counters;
    /// The parameters that are settings of the device, as positions in `parameters`.
    std::map<Knob, std::size_t> knobs;
    /// A number from the buffers after the timed launches; may be empty.
    Expression checksum;

    /// If not 0, a sample is a host clock around this many runs of the steps, one after another.
    std::uint64_t reps = 0;
    /// They are launched as one graph, where the device has graphs.
    bool graph = true;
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
