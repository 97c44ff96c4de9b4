#pragma once

#include <map>

#include "core/authoring/guessing/token_spans.h"
#include "core/data/types.h"

namespace hone::guessing {

struct Variable {
    std::string name;
    /// Without qualifiers: "unsigned", "int".
    Tokens type;
    int pointers = 0;
    /// Of what it points to.
    bool isConst = false;
    bool isLocal = false;
    /// Of an array, one for each pair of brackets.
    std::vector<Tokens> extents;
    Tokens initial;
};

struct DeclaredFunction {
    std::string name;
    /// With its namespaces.
    std::string qualifiedName;
    bool isKernel = false;
    /// It is marked neither as a kernel nor as __device__.
    bool isUnmarked = false;
    std::vector<Variable> templateParameters;
    std::vector<Variable> parameters;
    Tokens body;
    /// The body's position in the code.
    std::size_t bodyStart = 0;
    /// From reqd_work_group_size, and from __launch_bounds__.
    std::vector<Tokens> requiredBlock;
    Tokens mostThreads;
};

/// A struct counts as `repeats` values of its first member's type.
struct ElementType {
    DataType type;
    std::size_t repeats = 1;

    [[nodiscard]] std::size_t bytes() const { return sizeOf(type.scalar) * type.lanes * repeats; }
};

/// What preprocessed code declares outside functions.
struct Declarations {
    std::vector<DeclaredFunction> functions;
    /// CUDA's __constant__ variables that the host must fill.
    std::vector<Variable> symbols;
    /// Variables with a value, as statements.
    Tokens globals;
    std::map<std::string, Variable> aliases;
    std::map<std::string, std::vector<Variable>> structs;

    [[nodiscard]] bool isType(const std::string& word) const;
    /// With aliases replaced by what they stand for.
    [[nodiscard]] Variable resolved(Variable variable) const;
    [[nodiscard]] std::optional<ElementType> elementOf(const Variable& variable, bool isCuda) const;
};

Declarations readDeclarations(TokenSpan code);

}  // namespace hone::guessing
