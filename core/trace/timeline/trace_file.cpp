#include "core/trace/timeline/trace_file.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <climits>

#include "core/base/text.h"

namespace hone {
namespace {

constexpr unsigned traceBlockBytes = 64 << 10;
/// Traces and results shrink up to 40 times, and one byte repeated 1,000 times.
constexpr std::int64_t mostExpansion = 250;
constexpr std::int64_t freeExpansionBytes = 64 << 20;

}  // namespace

TraceFile::TraceFile(std::filesystem::path path, std::function<void(double)> report)
    : m_path(std::move(path)),
      m_report(std::move(report)),
      m_file(nullptr, gzclose),
      m_buffer(traceBlockBytes) {
    std::error_code fault;
    m_size = static_cast<double>(file_size(m_path, fault));
    if (fault == std::errc::not_supported)
        throw InputError({m_path}, "cannot read it: it is not a plain file");
    if (fault) throw InputError({m_path}, "cannot read it: " + fault.message());
    m_file.reset(gzopen(m_path.c_str(), "rbe"));
    if (!m_file) throw InputError({m_path}, systemError("cannot read it").what());
    gzbuffer(m_file.get(), traceBlockBytes / 2);
    readFirstBlock();
}

void TraceFile::readFirstBlock() {
    if (nextBlock().starts_with("\xEF\xBB\xBF")) m_block.remove_prefix(3);
    if (m_block.starts_with("\xFF\xFE") || m_block.starts_with("\xFE\xFF"))
        throw InputError({m_path}, "it is UTF-16 text; save it as UTF-8");
}

bool TraceFile::isCompressed() const {
    return gzdirect(m_file.get()) == 0;
}

std::string_view TraceFile::nextBlock() {
    const int size = gzread(m_file.get(), m_buffer.data(), traceBlockBytes);
    int fault = Z_OK;
    gzerror(m_file.get(), &fault);
    if (fault == Z_ERRNO) throw InputError({m_path}, systemError("cannot read it").what());
    if (fault == Z_BUF_ERROR) throw InputError({m_path}, "it is cut off: its gzip data ends early");
    if (size < 0) throw InputError({m_path}, "its gzip data is damaged");
    m_block = {m_buffer.data(), static_cast<std::size_t>(size)};
    const std::int64_t stored = gzoffset(m_file.get());
    if (gztell(m_file.get()) > std::max(freeExpansionBytes, mostExpansion * stored)) {
        throw InputError({m_path}, fmt::format("its gzip data unpacks to over {} times its size; "
                                               "if that is right, unpack it first",
                                               mostExpansion));
    }
    if (m_report) m_report(std::min(1.0, static_cast<double>(stored) / std::max(1.0, m_size)));
    return m_block;
}

Location TraceFile::locate(std::size_t offset) {
    gzrewind(m_file.get());
    std::int64_t line = 1;
    for (readFirstBlock(); !m_block.empty(); nextBlock()) {
        line += std::ranges::count(m_block.substr(0, offset), '\n');
        if (offset <= m_block.size()) break;
        offset -= m_block.size();
    }
    return {m_path, line > INT_MAX ? 0 : static_cast<int>(line)};
}

std::string readUnpacked(const std::filesystem::path& file) {
    constexpr std::size_t most = std::size_t{1} << 30;
    TraceFile blocks(file);
    const std::size_t stored = file_size(file);
    std::string text;
    // simdjson copies a text that has no room after it.
    if (stored <= most) text.reserve(stored + 64);
    for (std::string_view block = blocks.block(); !block.empty(); block = blocks.nextBlock()) {
        if (std::max(stored, text.size() + block.size()) > most)
            throw InputError({file.string()}, "it holds more than " + formatBytes(most));
        text += block;
    }
    return text;
}

}  // namespace hone
