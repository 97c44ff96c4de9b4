#pragma once

#include <map>

#include "core/compile/build.h"

namespace hone {

/// What a CUDA or HIP compiler made of a TranslationUnit.
struct Compiled {
    struct Kernel {
        Resources resources;
        std::vector<std::size_t> parameterBytes;
    };

    bool accepted = false;
    /// The compiler failed without judging the code, so another try may succeed.
    bool gaveUp = false;
    std::string log;
    std::string image;
    std::string assembly;
    /// One for each of the unit's names.
    std::vector<std::string> linkNames;
    /// By link name.
    std::map<std::string, Kernel> kernels;
    std::vector<Symbol> symbols;

    /// Some options make a compiler succeed without any.
    [[nodiscard]] bool hasCode() const;
};

/// One or more builds as a single CUDA or HIP program. It refers to the builds that it was given.
class TranslationUnit {
public:
    explicit TranslationUnit(std::span<const Build> builds);

    [[nodiscard]] const Build& first() const { return m_builds.front(); }
    [[nodiscard]] const std::string& text() const { return m_text; }
    /// The distinct kernels, as C++ expressions, that the compiler must emit and name.
    [[nodiscard]] const std::vector<std::string>& names() const { return m_names; }
    /// A result for each build.
    [[nodiscard]] std::vector<Built> results(Compiled compiled) const;

private:
    [[nodiscard]] bool batched() const { return m_builds.size() > 1; }
    [[nodiscard]] std::string scopeOf(std::size_t position) const;
    /// A name whose link name spells the parameters of the kernel `name`.
    [[nodiscard]] std::string spelledOut(const std::string& name) const;
    [[nodiscard]] Function functionOf(const Compiled& compiled, const std::string& name) const;

    std::span<const Build> m_builds;
    std::string m_text;
    std::vector<std::string> m_names;
    bool m_hasCLinkage;
};

/// Whether any of `options` starts with one of `starts`.
bool hasOption(std::span<const std::string> options,
               std::initializer_list<std::string_view> starts);

}  // namespace hone
