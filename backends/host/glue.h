#pragma once

#include "core/compile/build.h"

/// The generated code through which Hone calls a function whose type it doesn't know.
namespace hone::host {

/// A library exports one for each entry. An argument is a buffer's address, or that of a value.
/// It returns 1 if the function returned a float or double, and then has stored that.
using Trampoline = int (*)(void* const* arguments, double* returned);

std::string trampolineName(std::size_t entry);
/// The start of its definition, in C or C++. The parameters are hone_arguments and hone_returned.
std::string trampolineHead(std::size_t entry);

enum class Passing : std::uint8_t { Value, Address, Reference };

struct FormalParameter {
    /// As parseDataType() reads it; empty for any other type.
    std::string type;
    Passing passing = Passing::Value;
    /// Of the value; 0 where unknown.
    std::size_t bytes = 0;
};

/// A reference takes either a buffer or a value, whichever `entry` is given.
std::vector<SignatureEntry> signatureFor(const Entry& entry,
                                         std::span<const FormalParameter> parameters);

/// What goes before the defines, and what goes after the source. It leaves a record of each
/// function's parameters in the library: recordStart(), their number, and for each its code,
/// Passing and size, all as unsigned ints.
struct Glue {
    std::string before;
    std::string after;
};

/// A type's code is its position here plus 1, or else 0.
inline constexpr std::array<std::string_view, 14> recordedTypes{
    "bool",  "char",         "signed char", "unsigned char", "short",     "unsigned short",
    "int",   "unsigned int", "long",        "unsigned long", "long long", "unsigned long long",
    "float", "double"};

std::string recordStart(std::size_t entry);
/// Reads a record without loading the library, which would run the user's code. Throws Error.
std::vector<FormalParameter> readRecord(std::string_view image, std::size_t entry);

Glue cppGlue(std::span<const Entry> entries);
/// Throws Error where the preprocessed source doesn't define an entry.
Glue cGlue(std::span<const Entry> entries, std::string_view preprocessed);

struct FortranGlue {
    /// A C file of its own.
    std::string source;
    std::vector<std::vector<FormalParameter>> parameters;
};

/// From the output of gfortran's -fdump-fortran-original. `suffix` ends the link names of external
/// procedures. Throws Error for an entry that is missing, or cannot be called from C.
FortranGlue fortranGlue(std::span<const Entry> entries, std::string_view dump,
                        std::string_view suffix);

}  // namespace hone::host
