#include "backends/compile/translation_unit.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/compile/elf_file.h"
#include "backends/compile/mangling.h"
#include "core/compile/batch.h"

namespace hone {

bool Compiled::hasCode() const {
    return accepted && ElfFile::recognises(image);
}

TranslationUnit::TranslationUnit(std::span<const Build> builds)
    : m_builds(builds),
      m_text(batched() ? batchProgram(builds) : first().prelude() + *first().source),
      m_hasCLinkage(!batched() && first().source->find("\"C\"") != std::string::npos) {
    if (m_hasCLinkage)
        m_text += "\n\ntemplate <class HoneType> __global__ void hone_signature() {}\n";
    for (std::size_t position = 0; position < builds.size(); ++position) {
        for (const Entry& entry : builds[position].entries) {
            const std::string name = scopeOf(position) + entry.name;
            for (const std::string& wanted : {name, spelledOut(name)}) {
                if (std::ranges::count(m_names, wanted) == 0) m_names.push_back(wanted);
            }
        }
    }
}

std::string TranslationUnit::scopeOf(std::size_t position) const {
    return batched() ? batchNamespace(position) + "::" : "";
}

std::string TranslationUnit::spelledOut(const std::string& name) const {
    // A name with C linkage doesn't spell its parameters, but a template over its type does.
    return m_hasCLinkage ? fmt::format("hone_signature<decltype({})>", name) : name;
}

Function TranslationUnit::functionOf(const Compiled& compiled, const std::string& name) const {
    const auto linkName = [&](const std::string& expression) {
        return compiled.linkNames.at(std::ranges::find(m_names, expression) - m_names.begin());
    };
    Function function{linkName(name), signatureOf(linkName(spelledOut(name)))};
    const auto kernel = compiled.kernels.find(function.name);
    if (kernel == compiled.kernels.end()) return {};
    function.resources = kernel->second.resources;
    const std::vector<std::size_t>& sizes = kernel->second.parameterBytes;
    if (function.signature && function.signature->size() == sizes.size()) {
        for (std::size_t at = 0; at < sizes.size(); ++at)
            (*function.signature)[at].bytes = sizes[at];
    }
    return function;
}

std::vector<Built> TranslationUnit::results(Compiled compiled) const {
    const auto failure = [&](const std::string& log) {
        const Status status = compiled.gaveUp ? Status::Crash : Status::CompileError;
        return std::vector(m_builds.size(), Built{.status = status, .log = log});
    };
    if (!compiled.accepted) return failure(compiled.log);
    if (!compiled.hasCode()) return failure("error: these options yield no machine code");

    const auto image = std::make_shared<const std::string>(std::move(compiled.image));
    // A batch's warnings cannot be told apart.
    std::vector results(
        m_builds.size(),
        Built{.log = batched() ? "" : compiled.log,
              .assembly = compiled.assembly,
              .binary = {.image = image, .imageHash = hashBytes(*image), .byShortcut = batched()}});
    for (std::size_t position = 0; position < m_builds.size(); ++position) {
        Binary& binary = results[position].binary;
        const std::string scope = scopeOf(position);
        for (const Entry& entry : m_builds[position].entries) {
            binary.functions.push_back(functionOf(compiled, scope + entry.name));
            if (binary.functions.back().name.empty())
                return failure(fmt::format("error: {} is not a __global__ function", entry.name));
        }
        for (const Symbol& symbol : compiled.symbols) {
            if (demangled(symbol.linkName).find(scope) != std::string::npos)
                binary.symbols.push_back(symbol);
        }
    }
    return results;
}

bool hasOption(std::span<const std::string> options,
               std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(options, [&](const std::string& option) {
        return std::ranges::any_of(
            starts, [&](std::string_view start) { return option.starts_with(start); });
    });
}

}  // namespace hone
