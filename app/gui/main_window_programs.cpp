#include <fmt/core.h>

#include "app/gui/live_compiler.h"
#include "app/gui/main_window.h"
#include "app/gui/project_page.h"
#include "core/remote/device_name.h"
#include "core/standalone/sanitizer.h"
#include "core/standalone/standalone.h"
#include "views/common/file_choice.h"

namespace hone {

std::optional<RepeatedResult> MainWindow::toRepeat(Row row, const QString& purpose) {
    // The sources in a database may be anyone's, so only those in the editor are run.
    const std::filesystem::path project = m_project.reading().file;
    if (!m_project.isOpen() || defaultDatabase(project) != m_shown.data().database) {
        reportFailure(
            tr("That compiles the kernel again. Open this run's project first; File > "
               "Restore This Run's Project writes it out."));
        return {};
    }
    const std::optional<std::string> device = shownDevice(purpose);
    if (!device) return {};
    m_projectPage->commitForms();
    return RepeatedResult{project, m_project.loadOptions(), m_shown.data(), row, *device};
}

void MainWindow::exportProgram(Row row) {
    const std::optional<RepeatedResult> result = toRepeat(row, tr("to compile this result for"));
    if (!result) return;
    // Nobody expects an export to run a stranger's command.
    if (m_project.reading().hasGenerator && !m_compiler->trustAction()->isChecked()) {
        return reportFailure(
            tr("This export runs the project's generator, a command. Run the "
               "project first, or choose Tune > Compile as You Type."));
    }
    const auto write = [result = *result](const std::filesystem::path& parent, Control& control) {
        const Kernel kernel = result.kernel();
        const Configuration configuration = result.configurationIn(kernel);
        const std::filesystem::path folder =
            unusedFolder(parent, fmt::format("program-{}", result.row + 1));
        writeStandalone(kernel, configuration, result.device, folder, control);
        return TaskJob::Done{fmt::format("In {}, run: make && ./program", folder.string())};
    };
    chooseFolder(this, tr("Export the Program Into"),
                 [this, write, result](const std::filesystem::path& parent) {
                     queueTask(tr("Program of %1").arg(QString::fromStdString(result->name())),
                               std::bind_front(write, parent), {result->device});
                 });
}

void MainWindow::sanitizeResult(Row row) {
    const std::optional<RepeatedResult> result = toRepeat(row, tr("to check this result on"));
    if (!result) return;
    if (const std::string place = DeviceName(result->device).place; !place.empty()) {
        return reportFailure(tr("compute-sanitizer needs a GPU in this machine. Run hone sanitize "
                                "on %1, or export the stand-alone program and check it there.")
                                 .arg(QString::fromStdString(place)));
    }
    m_compiler->trust();
    const auto check = [result = *result](Control& control) {
        const Kernel kernel = result.kernel();
        std::string reports;
        for (const auto& [tool, clean, report] : sanitize(kernel, result.configurationIn(kernel),
                                                          result.device, sanitizerTools, control)) {
            if (!clean) reports += fmt::format("\n{}:\n{}", tool, report);
        }
        if (!reports.empty())
            throw Error(fmt::format("{} fails under compute-sanitizer.{}", result.name(), reports));
        return TaskJob::Done{
            fmt::format("{} is clean under {}.", result.name(), join(sanitizerTools, ", "))};
    };
    queueTask(tr("compute-sanitizer on %1").arg(QString::fromStdString(result->name())), check,
              {result->device});
}

}  // namespace hone
