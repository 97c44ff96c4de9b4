#include "app/gui/task_job.h"

namespace hone {

TaskJob::TaskJob(QString title, Task task, std::vector<std::string> devices)
    : QueuedJob(std::move(devices)), m_title(std::move(title)), m_task(std::move(task)) {
    connect(this, &QueuedJob::ended, this, [this] {
        if (state() == State::Finished && m_next) m_next();
    });
    setLoaded();
}

QueuedJob::Ending TaskJob::work(Control& control) {
    Done done = m_task(control);
    m_next = std::move(done.next);
    return {true, done.text};
}

std::string withNotes(std::string line, const std::vector<std::string>& notes) {
    for (const std::string& note : notes) line += "\n" + note;
    return line;
}

}  // namespace hone
