#include "core/trace/timeline/trace_file.h"

#include <zlib.h>

#include <algorithm>
#include <climits>

namespace hone {
namespace {

constexpr unsigned traceBlockBytes = 256 << 10;

std::int64_t countLines(std::string_view text) {
    std::int64_t lines = 0;
    // Narrow sums let the compiler compare many bytes at once.
    for (constexpr std::size_t most = 224; !text.empty();) {
        const std::string_view part = text.substr(0, most);
        std::uint8_t few = 0;
        for (const char letter : part) few += letter == '\n' ? 1 : 0;
        lines += few;
        text.remove_prefix(part.size());
    }
    return lines;
}

}  // namespace

TraceFile::TraceFile(std::filesystem::path path, std::function<void(double)> report)
    : m_path(std::move(path)),
      m_report(std::move(report)),
      m_file(nullptr, gzclose),
      m_buffer(traceBlockBytes + 1) {
    std::error_code fault;
    m_size = static_cast<double>(file_size(m_path, fault));
    if (fault == std::errc::not_supported)
        throw InputError({m_path}, "cannot read it: it is not a plain file");
    if (fault) throw InputError({m_path}, "cannot read it: " + fault.message());
    m_file.reset(gzopen(m_path.c_str(), "rbe"));
    if (!m_file) throw InputError({m_path}, systemError("cannot read it").what());
    gzbuffer(m_file.get(), traceBlockBytes / 4);
    if (nextBlock().starts_with("\xEF\xBB\xBF")) m_block.remove_prefix(3);
}

bool TraceFile::isCompressed() const {
    return gzdirect(m_file.get()) == 0;
}

std::string_view TraceFile::nextBlock() {
    m_linesBefore += countLines(m_block);
    m_block = {m_buffer.data(), 0};
    const int size = gzread(m_file.get(), m_buffer.data(), traceBlockBytes);
    int fault = Z_OK;
    gzerror(m_file.get(), &fault);
    if (fault == Z_ERRNO) throw InputError({m_path}, systemError("cannot read it").what());
    if (fault == Z_BUF_ERROR) throw InputError({m_path}, "it is cut off: its gzip data ends early");
    if (size < 0) throw InputError({m_path}, "its gzip data is damaged");
    m_buffer[size] = '\0';
    m_block = {m_buffer.data(), static_cast<std::size_t>(size)};
    m_report(std::min(1.0, static_cast<double>(gzoffset(m_file.get())) / std::max(1.0, m_size)));
    return m_block;
}

Location TraceFile::locate(const char* place) const {
    const std::int64_t line =
        m_linesBefore + 1 + countLines(m_block.substr(0, place - m_block.data()));
    return {m_path, line > INT_MAX ? 0 : static_cast<int>(line)};
}

}  // namespace hone
