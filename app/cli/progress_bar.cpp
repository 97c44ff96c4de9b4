#include "app/cli/progress_bar.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace hone::cli {

ProgressBar::ProgressBar(const std::string& name)
    : m_prefix(name.empty() ? "" : name + ": "),
      m_isTerminal(name.empty() && isatty(STDERR_FILENO) != 0) {}

void ProgressBar::erase() const {
    if (m_isTerminal) std::fputs("\r\033[K", stderr);
}

void ProgressBar::progressed(const Progress& progress) {
    std::string text = fmt::format("{}/{}", progress.done, progress.total);
    if (progress.best) text += "  best " + formatMilliseconds(progress.best->metrics[metric::Time]);
    if (progress.finalRound) {
        text += "  final round";
    } else if (progress.left) {
        text += fmt::format("  {} left", formatDuration(*progress.left));
    }
    const double share = progress.finalRound ? 1
                         : progress.left ? progress.elapsed / (progress.elapsed + *progress.left)
                                         : 0;
    show(text, share, progress.elapsed);
}

void ProgressBar::show(std::string text, double share, Seconds elapsed) {
    if (!m_isTerminal) {
        if (elapsed - m_lastLine < Seconds(isatty(STDERR_FILENO) != 0 ? 2 : 10)) return;
        m_lastLine = elapsed;
        fmt::print(stderr, "{}{}\n", m_prefix, text);
        return;
    }
    constexpr std::size_t barWidth = 24;
    text = fmt::format("[{:<{}}] {}", std::string(static_cast<std::size_t>(share * barWidth), '#'),
                       barWidth, text);
    winsize window{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        text = text.substr(0, window.ws_col - 1);
    fmt::print(stderr, "\r{}\033[K", text);
}

void ProgressBar::noted(const std::string& note) {
    erase();
    fmt::print(stderr, "{}note: {}\n", m_prefix, note);
}

}  // namespace hone::cli
