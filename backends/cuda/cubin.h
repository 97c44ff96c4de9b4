#pragma once

#include "core/compile/build.h"

/// What a compiled program and its compiler's log say about the code.
namespace hone::cuda {

/// The variables whose names start with `scope`, such as "batch::" or "".
std::vector<Symbol> symbolsOf(std::string_view cubin, std::string_view scope);

/// From the lines of `ptxas -v`.
Resources resourcesOf(std::string_view log, const std::string& entry);
std::string withoutResourceLines(std::string_view log);

/// The parameters in a mangled name of a function, or of a template over a function's type.
std::optional<std::vector<SignatureEntry>> signatureOf(const std::string& mangled);

}  // namespace hone::cuda
