#pragma once

#include <array>
#include <deque>

#include "core/authoring/guessing/launch_site.h"
#include "core/authoring/guessing/macros.h"
#include "core/authoring/guessing/name_hints.h"
#include "core/authoring/guessing/usage.h"
#include "core/authoring/toml_spelling.h"

namespace hone::guessing {

/// A whole number with a name, which becomes a constant or a parameter.
struct Quantity {
    enum class Role : std::uint8_t {
        Fixed,
        Scaled,  ///< a size that Hone is free to choose
        Tuned,
    };
    enum class Origin : std::uint8_t { Default, Source, Undefined, Template, Argument, Hone };

    std::string name;
    Role role = Role::Fixed;
    Origin origin = Origin::Hone;
    Hint hint = Hint::None;
    /// Of a parameter, its default.
    std::int64_t value = 1;
    std::set<std::int64_t> values;
    /// It measures the problem, unlike a tile or a block.
    bool isExtent = false;
    /// The source gave no value, and nothing but its name has suggested one.
    bool isOpen = false;
    bool changesProblem = false;
};

struct GuessedAxis {
    Term extent;
    /// Of the extent, by one block.
    Term covered;
    Term block;
    /// The kernel compares its position with the extent.
    bool guarded = false;
    /// The part of `covered` that its neighbours cover too, as the halo of a stencil.
    Polynomial overlap;
};

/// An argument or a symbol.
struct GuessedData {
    Variable variable;
    ElementType element;
    bool isSymbol = false;
    /// Of a scalar, as an expression.
    std::string value;
    /// In its place, for a vector of integers.
    std::vector<std::string> lanes;
    /// As the project has them.
    TomlMembers keys;
    std::string comment;

    [[nodiscard]] bool isArray() const {
        return variable.pointers > 0 || !variable.extents.empty();
    }
};

/// A project in the making. Each step below reads what the earlier ones left.
struct Guess {
    bool isCuda = true;
    Declarations declared;
    DeclaredFunction kernel;
    std::string entry;
    LaunchSite site;
    /// As it is under each other value of a switch, with the condition for that.
    std::vector<std::pair<std::string, LaunchSite>> switchedSites;
    /// Ends the names that belong to one launch of a sequence.
    std::string suffix;
    TraceInput input;
    Usage usage;
    std::deque<Quantity> quantities;
    std::vector<GuessedData> data;
    std::vector<GuessedAxis> axes;
    /// The name that gives the grid directly, if there is one.
    std::string grid;
    std::vector<std::string> constraints;
    std::string sharedBytes;
    /// That one run moves.
    Polynomial bytes;
    /// Macros for types that the source leaves open.
    std::vector<std::string> openTypes;
    /// The launches of a sequence, as TOML tables; else empty.
    std::vector<std::string> steps;
    /// Sentences for the user.
    std::vector<std::string> notes;

    Quantity* find(const std::string& name);
    [[nodiscard]] const Quantity* find(const std::string& name) const;
    [[nodiscard]] std::string unusedName(std::string wanted) const;
    /// The values of symbols in the default configuration, for the last thread or the first.
    [[nodiscard]] Term::Values values(bool last = true) const;
    [[nodiscard]] bool hasRole(const Term& term, Quantity::Role role) const;
    /// Whether a project could name all its symbols.
    [[nodiscard]] bool isNamed(const Polynomial& value) const;
    [[nodiscard]] Term threads() const;
};

/// What a macro or a template argument is most likely for, from its name and its conditions.
Quantity quantityOf(const Macro& macro);
/// Whether a macro with this name would be worth tuning.
bool soundsTunable(const Macro& macro);

/// Reads the signature and the symbols, and traces the kernel. Throws InputError for an argument
/// that Hone cannot pass.
void readSignature(Guess& guess);
void guessLaunch(Guess& guess);
/// Values for each parameter, and constraints.
void guessSpace(Guess& guess);
/// Gives the sizes that Hone is free to choose one value that suits all the launches.
void chooseScale(std::span<Guess> launches);
/// The dynamic shared memory of the source's own launch, as an expression, if it can be followed.
std::optional<std::string> launchedSharedBytes(const Guess& guess);
/// Each argument's size and content.
void guessData(Guess& guess);

/// An argument that measures the problem in one launch does so in all.
void shareSizes(std::span<Guess> launches);
/// One project that runs `launches` in order. Arguments of the same name and type are the same.
Guess joinLaunches(std::span<const Guess> launches);

/// The keys of a launch, as the project has them.
TomlMembers launchKeys(const Guess& guess);
/// Paths are relative to the project.
std::string writeProject(const Guess& guess, const std::string& name, const std::string& source,
                         const std::vector<std::string>& includeFolders);

}  // namespace hone::guessing
