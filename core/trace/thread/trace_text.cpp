#include "core/trace/thread/trace_text.h"

#include <zlib.h>

#include <memory>

#include "core/base/text.h"

namespace hone::att {
namespace {

constexpr std::size_t mostTextBytes = std::size_t{1} << 30;

/// Stops once it has more than `enough`. zlib passes a plain file through.
std::string readUpTo(const std::filesystem::path& file, std::size_t enough) {
    const Location location{file.string()};
    std::error_code error;
    const std::uintmax_t size = file_size(file, error);
    if (error) {
        throw InputError(location, exists(file, error) ? "it is not a plain file"
                                                       : "this file is missing or out of reach");
    }
    const auto tooLarge = [&] {
        return InputError(location, "it holds more than " + formatBytes(mostTextBytes));
    };
    if (enough == mostTextBytes && size > mostTextBytes) throw tooLarge();
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(file.c_str(), "rbe"), gzclose);
    if (!stream) throw InputError(location, systemError("cannot read it").what());
    std::string text;
    std::size_t filled = 0;
    while (filled == text.size() && filled <= enough) {
        text.resize(std::min<std::size_t>(std::max<std::size_t>(size, 2 * filled), enough) + 1);
        filled += std::max(gzread(stream.get(), text.data() + filled, text.size() - filled), 0);
    }
    if (filled > mostTextBytes) throw tooLarge();
    int code = Z_OK;
    gzerror(stream.get(), &code);
    if (code != Z_OK && enough == mostTextBytes)
        throw InputError(location, "it is cut off or damaged: it cannot be unpacked");
    text.resize(filled);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

}  // namespace

std::string readText(const std::filesystem::path& file) {
    return readUpTo(file, mostTextBytes);
}

std::string peekText(const std::filesystem::path& file) {
    try {
        return readUpTo(file, 512);
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace hone::att
