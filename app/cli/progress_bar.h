#pragma once

#include "core/schedule/tune.h"

namespace hone::cli {

/// Shows a run on standard error: a bar on a terminal, and elsewhere a line now and then.
class ProgressBar final : public TuneObserver {
public:
    /// With a `name`, others may be showing at the same time, so it prints named lines.
    explicit ProgressBar(const std::string& name = "");
    ~ProgressBar() override { erase(); }

    void progressed(const Progress& progress) override;
    /// `share` is from 0 to 1.
    void show(std::string text, double share, Seconds elapsed);
    void noted(const std::string& note) override;

private:
    void erase() const;

    std::string m_prefix;
    bool m_isTerminal;
    Seconds m_lastLine{};
};

}  // namespace hone::cli
