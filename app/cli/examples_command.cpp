#include "app/cli/examples_command.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "core/authoring/examples.h"
#include "core/exchange/json_values.h"

namespace hone::cli {
namespace {

/// The projects of the example, as they lie in its copy.
std::vector<Example> copiedExample(const ExamplesArguments& arguments) {
    std::vector<Example> copies;
    std::vector<std::string> names;
    for (Example& example : allExamples()) {
        names.push_back(example.name);
        if (example.name != arguments.name) continue;
        example.project = copyExample(example.project, arguments.folder);
        copies.push_back(example);
    }
    if (copies.empty()) {
        throw InputError(fmt::format("`hone examples` lists no example '{}'{}", arguments.name,
                                     suggestion(arguments.name, names)));
    }
    return copies;
}

std::string exampleList(const std::vector<Example>& examples) {
    std::vector<std::vector<std::string>> rows;
    for (const Example& example : examples) {
        const std::string language(labelOf(example.language));
        if (rows.empty() || rows.back()[0] != example.name)
            rows.push_back({example.name, language, example.description});
        else if (!rows.back()[1].ends_with(language))
            rows.back()[1] += ", " + language;
    }
    return formatTable(rows) + "`hone examples NAME` copies one into this folder.\n";
}

std::string copiedProjectList(const std::vector<Example>& copies) {
    std::vector<std::vector<std::string>> rows;
    rows.reserve(copies.size());
    for (const Example& copy : copies)
        rows.push_back({copy.project, std::string(labelOf(copy.language)), copy.description});
    return "The example is ready for `hone tune PROJECT`:\n" + formatTable(rows);
}

}  // namespace

int examplesCommand(const ExamplesArguments& arguments, bool json) {
    const bool copying = !arguments.name.empty();
    const std::vector<Example> examples = copying ? copiedExample(arguments) : allExamples();
    if (!json) {
        fmt::print("{}", copying ? copiedProjectList(examples) : exampleList(examples));
        return 0;
    }
    Json list = Json::array();
    for (const Example& example : examples) {
        list.push_back({{"name", example.name},
                        {"language", nameOf(example.language)},
                        {"description", example.description},
                        {"project", example.project.string()}});
    }
    fmt::print("{}\n", jsonText(list));
    return 0;
}

}  // namespace hone::cli
