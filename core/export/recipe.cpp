#include "core/export/recipe.h"

#include <algorithm>

#include "core/compile/build.h"
#include "core/project/formats.h"
#include "core/project/geometry.h"
#include "core/project/names.h"
#include "core/schedule/defines.h"

namespace hone {
namespace {

class RecipeReader {
public:
    RecipeReader(const Store& store, const BestChoice& choice) : m_files(store.files(*choice.run)) {
        const Run& run = *choice.run;
        if (!m_files.empty()) loadSpace(run);
        m_scope = m_kernel.constants;
        bindValues(run.parameters, choice.result.configuration, m_scope);
        m_block = namedBlock(m_kernel);
        if (!m_files.empty()) readProject();
        for (const Parameter& parameter : run.parameters)
            define(parameter.name, m_scope.at(parameter.name));
        for (std::size_t axis = 0; axis < m_block.size(); ++axis) {
            const std::string name = std::string("block_size_") + "xyz"[axis];
            if (isInSource(name)) define(name, m_block[axis].evaluate(m_scope));
        }
        define("kernel_tuner", Value{true});
    }

    [[nodiscard]] Recipe recipe() const {
        return {m_build.prelude(), m_build.options, isInSource("grid_size_")};
    }

private:
    /// The rest of a kernel cannot be loaded, since its data files are not stored.
    void loadSpace(const Run& run) {
        const std::filesystem::path project = m_files.front().path;
        m_kernel = loadKernel(
            project,
            {.kernel = run.kernel,
             .spaceOnly = true,
             .constants = run.replacedConstants,
             .unsaved = {{absolute(project).lexically_normal(), m_files.front().content}}});
        if (m_files.size() > 1) m_language = languageOf(m_files[1].path);
    }

    void readProject() {
        const auto& [path, text] = m_files.front();
        if (lowerCase(path).ends_with(".json")) {
            readT1(parseJson(text, path).at("KernelSpecification"));
        } else {
            readTable(resolveKernelTable(parseToml(text, path), m_kernel.name));
        }
    }

    void readT1(const Node& specification) {
        for (const Node& option : specification.itemsOf("CompilerOptions")) {
            if (lowerCase(specification.at("Language").text()) != "opencl" ||
                !option.text().starts_with("-std="))
                m_build.options.push_back(option.text());
        }
        if (isKernelTunerDialect(specification)) return;
        for (std::size_t axis = 0; axis < m_block.size(); ++axis) {
            const Node* size = specification.at("LocalSize").find({&"XYZ"[axis], 1});
            m_block[axis] = size != nullptr ? size->expression() : Expression("1");
        }
    }

    void readTable(const Node& table) {
        if (const Node* language = table.find("language"))
            m_language = static_cast<Language>(
                language->choice({languageNames.begin(), languageNames.end()}));
        for (const Node& option : table.itemsOf("options")) {
            const std::string expanded = expandOption(option.text(), m_scope, option.location);
            if (!trimmed(expanded).empty()) m_build.options.emplace_back(trimmed(expanded));
        }
        for (const Node& folder : table.itemsOf("include"))
            m_build.options.push_back("-I" + folder.text());
        if (const Node* defines = table.find("defines")) {
            const bool isTable = defines->kind == Node::Kind::Table;
            for (const Node& macro : isTable ? defines->members() : defines->items())
                define(isTable ? macro.key : macro.text(), macro.expression().evaluate(m_scope));
        }
        if (const Node* block = table.find("block"))
            m_block = readExtent(*block, spaceNames(m_kernel));
    }

    [[nodiscard]] bool isInSource(std::string_view name) const {
        return !m_files.empty() &&
               std::any_of(m_files.begin() + 1, m_files.end(), [&](const SourceFile& file) {
                   return file.content.find(name) != std::string::npos;
               });
    }

    void define(const std::string& name, const Value& value) {
        if (!isIdentifier(name) || value.text().find_first_of("\r\n") != std::string::npos ||
            value.text().ends_with('\\'))
            return;  // no macro can hold it
        addDefine(m_build.defines, name, value, m_language);
    }

    std::vector<SourceFile> m_files;
    Kernel m_kernel;
    std::optional<Language> m_language;
    Scope m_scope;
    Extent m_block;
    Build m_build;
};

}  // namespace

Recipe recipeOf(const Store& store, const BestChoice& choice) {
    return RecipeReader(store, choice).recipe();
}

}  // namespace hone
