#include "core/import/result_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/import/readers.h"
#include "core/trace/timeline/json_reader.h"

namespace hone {
namespace {

/// Python writes NaN and Infinity, which JSON lacks. They become empty text, which is no number.
void blankNonFinite(std::string& text) {
    if (text.find("NaN") == std::string::npos && text.find("Infinity") == std::string::npos) return;
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') inString = !inString;
        if (inString && text[at] == '\\') ++at;
        if (inString || (text[at] != 'N' && text[at] != 'I' && text[at] != '-')) continue;
        for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
            if (text.compare(at, word.size(), word) == 0)
                text.replace(at, word.size(), fmt::format("{:>{}}", "\"\"", word.size()));
        }
    }
}

/// A cache that is still open ends after a row's comma, or where its first row would be.
void closeCache(std::string& text) {
    text.erase(text.find_last_not_of(" \t\r\n") + 1);
    if (!text.ends_with(',') && !text.ends_with('{')) return;
    if (text.ends_with(',')) text.pop_back();
    text += "}}";
}

bool isWisdom(std::string_view text) {
    const std::string_view first = trimmed(text.substr(0, text.find('\n', text.find('{'))));
    return first.ends_with('}') && first.find("\"tunable_parameters\"") != std::string_view::npos &&
           first.find("\"version_number\"") == std::string_view::npos;
}

/// simdjson doesn't say where a fault is.
[[noreturn]] void locateJsonFault(const std::filesystem::path& file, simdjson::error_code fault) {
    if (fault == simdjson::MEMALLOC) throw std::bad_alloc();
    TraceFile blocks(file);
    if (fault != simdjson::UTF8_ERROR) JsonReader(blocks).skip();
    throw InputError(fmt::format("it is not valid JSON in UTF-8: {}", error_message(fault)));
}

tuners::Builders readAnyFormat(const std::filesystem::path& file, std::string& format) {
    std::string text = readUnpacked(file);
    if (trimmed(text).empty()) throw InputError("it is empty");
    blankNonFinite(text);
    if (isWisdom(text)) {
        format = "Kernel Launcher wisdom";
        return tuners::readWisdom(text);
    }
    if (trimmed(text).starts_with('{')) {
        closeCache(text);
        simdjson::dom::parser parser;
        tuners::element root;
        if (const simdjson::error_code fault = parser.parse(text).get(root))
            locateJsonFault(file, fault);
        std::string().swap(text);  // the parser has its own copy
        for (const auto& [key, name, read] :
             {std::tuple{"tune_params_keys", "Kernel Tuner cache", &tuners::readCache},
              std::tuple{"results", "T4 results", &tuners::readT4},
              std::tuple{"Results", "KTT results", &tuners::readKtt}}) {
            if (!root[key].is_array()) continue;
            format = name;
            return read(root);
        }
    }
    throw InputError(
        "it is not a Kernel Tuner cache, T4 results, KTT results in JSON or Kernel Launcher "
        "wisdom");
}

/// One name for runs that the file tells apart would mix them up.
template <class Field>
void requireAlike(const tuners::Builders& builders, const ImportOptions& options,
                  Field ImportOptions::*field, std::string_view what) {
    if ((options.*field).empty()) return;
    for (const RunBuilder& builder : builders) {
        if (builder.description.*field != builders.front().description.*field)
            throw InputError(fmt::format("it has several {}, so they cannot be named", what));
    }
}

}  // namespace

ResultFile readResultFile(const std::filesystem::path& file, const ImportOptions& options) {
    ResultFile read;
    try {
        tuners::Builders builders = readAnyFormat(file, read.format);
        if (builders.empty()) throw InputError("it holds no results");
        requireAlike(builders, options, &ImportOptions::kernel, "kernels");
        requireAlike(builders, options, &ImportOptions::deviceName, "devices");
        requireAlike(builders, options, &ImportOptions::problemSize, "problem sizes");
        for (RunBuilder& builder : builders)
            read.runs.push_back(builder.finish(options, read.notes));
    } catch (const InputError& error) {
        throw InputError({file, error.location().line}, error.cause());
    } catch (const std::bad_alloc&) {
        throw InputError({file}, "there is not enough memory to read it");
    }
    const std::string name = file.filename();
    for (ImportedRun& imported : read.runs) {
        Run& run = imported.run;
        run.label = name;
        if (run.kernel.empty()) {
            run.kernel = name.substr(0, name.find('.', 1));
            read.notes.push_back(
                fmt::format("It names no kernel, so that is '{}'; import it again with a kernel's "
                            "name to change that.",
                            run.kernel));
        }
        if (run.deviceName.empty()) {
            run.deviceName = "unknown device";
            read.notes.emplace_back(
                "It names no device; import it again with a device's name to add one.");
        }
    }
    read.notes.erase(std::unique(read.notes.begin(), read.notes.end()), read.notes.end());
    return read;
}

}  // namespace hone
