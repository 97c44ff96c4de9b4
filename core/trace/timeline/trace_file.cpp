#include "core/trace/timeline/trace_file.h"

#include <zlib.h>

#include <algorithm>
#include <climits>

namespace hone {
namespace {

constexpr unsigned traceBlockBytes = 64 << 10;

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
    m_report(std::min(1.0, static_cast<double>(gzoffset(m_file.get())) / std::max(1.0, m_size)));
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

}  // namespace hone
