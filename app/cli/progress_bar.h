#pragma once

#include "core/schedule/tune.h"

namespace hone::cli {

/// Shows a run on standard error: a bar on a terminal, and elsewhere a line now and then.
class ProgressBar final : public TuneObserver {
public:
    ProgressBar();
    ~ProgressBar() override { erase(); }

    void progressed(const Progress& progress) override;
    void noted(const std::string& note) override;

private:
    void erase() const;

    bool m_isTerminal;
    Seconds m_lastLine{};
};

}  // namespace hone::cli
