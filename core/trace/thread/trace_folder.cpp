#include "core/trace/thread/trace_folder.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/trace/timeline/trace_file.h"

namespace hone::att {

bool TraceFolder::has(std::string_view name) const {
    std::error_code ignored;
    return exists(pathOf(name), ignored);
}

std::string TraceFolder::text(std::string_view name) const {
    return readUnpacked(pathOf(name));
}

void TraceFolder::read(std::string_view name, const std::function<void(JsonValue)>& use) {
    const Location location{(m_folder / name).string()};
    const std::string content = text(name);
    const std::string_view visible = trimmed(content);
    if (visible.empty()) throw InputError(location, "this file is empty");
    JsonValue root;
    if (const simdjson::error_code fault = m_parser.parse(content).get(root)) {
        if (fault == simdjson::MEMALLOC) throw std::bad_alloc();
        throw InputError(location, fault == simdjson::DEPTH_ERROR  ? "its JSON is nested too deep"
                                   : fault == simdjson::UTF8_ERROR ? "it is not UTF-8 text"
                                   : visible.starts_with('{')
                                       ? "it is cut off or damaged: its JSON is not valid"
                                       : "it is not JSON");
    }
    try {
        use(root);
    } catch (const simdjson::simdjson_error& error) {
        throw InputError(location,
                         fmt::format("this is not what rocprofv3 writes there: {}", error.what()));
    } catch (const InputError& error) {
        if (!error.location().file.empty()) throw;
        throw InputError(location, error.cause());
    }
}

std::filesystem::path TraceFolder::pathOf(std::string_view name) const {
    std::filesystem::path path = m_folder / name;
    std::error_code error;
    // The decoder writes plain names. Only a link can take one of those elsewhere.
    if (name.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos || name == ".." ||
        (is_symlink(path, error) &&
         !equivalent(canonical(path, error).parent_path(), m_folder, error))) {
        throw InputError({m_folder.string()},
                         fmt::format("{:?} leads outside the trace's folder", name));
    }
    return path;
}

}  // namespace hone::att
