#pragma once

#include <array>
#include <deque>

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
};

/// An argument or a symbol.
struct GuessedData {
    Variable variable;
    ElementType element;
    bool isSymbol = false;
    /// Of a scalar, as an expression.
    std::string value;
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
    TraceInput input;
    Usage usage;
    std::deque<Quantity> quantities;
    std::vector<GuessedData> data;
    std::vector<GuessedAxis> axes;
    /// The parameter that gives the grid directly, if there is one.
    std::string grid;
    std::vector<std::string> constraints;
    std::string sharedBytes;
    /// Macros for types that the source leaves open.
    std::vector<std::string> openTypes;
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
/// The problem's scale, and each argument's size and content.
void guessData(Guess& guess);
std::string writeProject(const Guess& guess, const std::string& sourcePath);

}  // namespace hone::guessing
