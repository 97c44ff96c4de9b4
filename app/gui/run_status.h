#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace hone {

class JobQueue;

/// The status bar: the progress of the first job under way; otherwise the latest message.
class RunStatus : public QStatusBar {
    Q_OBJECT

public:
    explicit RunStatus(const JobQueue& queue);

    /// Shows its first line.
    void setText(const QString& text);

private:
    void showProgress();

    const JobQueue& m_queue;
    QLabel* m_text;
    QProgressBar* m_bar;
};

}  // namespace hone
