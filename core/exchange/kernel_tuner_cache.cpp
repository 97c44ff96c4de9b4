#include "core/exchange/kernel_tuner_cache.h"

#include <fmt/core.h>
#include <simdjson.h>
#include <zlib.h>

#include "core/base/text.h"

namespace hone {
namespace {

using simdjson::dom::element;

/// zlib passes a plain file through.
std::string readUnzipped(const std::filesystem::path& path) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
    if (!file) throw InputError({path}, systemError("cannot read it").what());
    std::string text;
    std::vector<char> chunk(1 << 18);
    for (int count = 0; (count = gzread(file.get(), chunk.data(), chunk.size())) > 0;) {
        text.append(chunk.data(), count);
        if (text.size() > simdjson::SIMDJSON_MAXSIZE_BYTES)
            throw InputError({path}, "it holds more than 4 GiB");
    }
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO) throw InputError({path}, systemError("cannot read it").what());
    if (status != Z_OK) throw InputError({path}, "its gzip data is damaged or cut short");
    return text;
}

/// Python writes NaN and Infinity, which JSON lacks. They become 0, which is no usable time.
void blankNonFinite(std::string& text) {
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') inString = !inString;
        if (inString && text[at] == '\\') ++at;
        if (inString || (text[at] != 'N' && text[at] != 'I')) continue;
        for (const std::string_view word : {"NaN", "Infinity"}) {
            if (text.compare(at, word.size(), word) == 0)
                text.replace(at, word.size(), fmt::format("{:<{}}", 0, word.size()));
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

Value valueOfElement(element item) {
    if (item.is_int64()) return {std::int64_t(item)};
    if (item.is_number()) return {double(item)};
    if (item.is_bool()) return {bool(item)};
    return {item.is_string() ? std::string(std::string_view(item)) : simdjson::minify(item)};
}

Costs costsOfRow(element row) {
    constexpr double failureMark = 1e19;
    double time = 0;
    const bool timed = row["time"].get(time) == simdjson::SUCCESS && time > 0 && time < failureMark;
    return timed && row["__error__"].error() != simdjson::SUCCESS ? Costs{time} : Costs();
}

/// A parameter, with its values by their text in a row's key.
struct CacheColumn {
    std::uint32_t positionOf(const Value& value) {
        const auto [entry, added] = positions.try_emplace(value.text(), parameter.values.size());
        if (added) parameter.values.push_back(value);
        return entry->second;
    }

    Parameter parameter;
    std::map<std::string, std::uint32_t, std::less<>> positions;
};

/// From the row's own fields, or from its key where it has none.
Configuration configurationOfRow(std::string_view key, element row,
                                 std::vector<CacheColumn>& columns) {
    const std::vector<std::string_view> parts = split(key, ',');
    Configuration configuration;
    for (CacheColumn& column : columns) {
        element field;
        if (row[column.parameter.name].get(field) == simdjson::SUCCESS) {
            configuration.push_back(column.positionOf(valueOfElement(field)));
            continue;
        }
        const auto found = parts.size() == columns.size()
                               ? column.positions.find(parts[configuration.size()])
                               : column.positions.end();
        if (found == column.positions.end())
            throw InputError(
                fmt::format("row '{}' has no value for '{}'", key, column.parameter.name));
        configuration.push_back(found->second);
    }
    return configuration;
}

Recording recordingOfCache(element root) {
    simdjson::dom::array names;
    simdjson::dom::object rows;
    if (root["tune_params_keys"].get(names) != simdjson::SUCCESS ||
        root["cache"].get(rows) != simdjson::SUCCESS)
        throw InputError(
            "it is not a Kernel Tuner cache, which has a list 'tune_params_keys' and a table "
            "'cache'");
    std::vector<CacheColumn> columns;
    for (const element name : names) {
        CacheColumn& column = columns.emplace_back(CacheColumn{{valueOfElement(name).text()}});
        simdjson::dom::array values;
        if (root["tune_params"][column.parameter.name].get(values) != simdjson::SUCCESS)
            throw InputError(
                fmt::format("'tune_params' has no list for '{}'", column.parameter.name));
        for (const element value : values) column.positionOf(valueOfElement(value));
    }
    Recording recording;
    for (const auto [key, row] : rows) {
        if (!row.is_object()) throw InputError(fmt::format("row '{}' is not a table", key));
        recording.results.push_back({configurationOfRow(key, row, columns), costsOfRow(row)});
    }
    for (CacheColumn& column : columns) recording.parameters.push_back(std::move(column.parameter));
    return recording;
}

}  // namespace

Recording readKernelTunerCache(const std::filesystem::path& file) {
    std::string text = readUnzipped(file);
    blankNonFinite(text);
    closeCache(text);
    try {
        simdjson::dom::parser parser;
        return recordingOfCache(parser.parse(text));
    } catch (const simdjson::simdjson_error& error) {
        throw InputError({file}, fmt::format("it is not valid JSON in UTF-8: {}", error.what()));
    } catch (const InputError& error) {
        throw InputError({file}, error.cause());
    }
}

}  // namespace hone
