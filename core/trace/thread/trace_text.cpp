#include "core/trace/thread/trace_text.h"

#include "core/base/text.h"
#include "core/trace/timeline/trace_file.h"

namespace hone::att {

std::string readText(const std::filesystem::path& file) {
    constexpr std::size_t most = std::size_t{1} << 30;
    TraceFile blocks(file, [](double) {});
    const std::size_t stored = file_size(file);
    std::string text;
    text.reserve(std::min(stored, most));
    for (std::string_view block = blocks.block(); !block.empty(); block = blocks.nextBlock()) {
        if (std::max(stored, text.size() + block.size()) > most)
            throw InputError({file.string()}, "it holds more than " + formatBytes(most));
        text += block;
    }
    return text;
}

std::string peekText(const std::filesystem::path& file) {
    try {
        return std::string(TraceFile(file, [](double) {}).block().substr(0, 512));
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace hone::att
