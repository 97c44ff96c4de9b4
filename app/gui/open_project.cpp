#include "app/gui/open_project.h"

#include "core/base/files.h"
#include "views/editor/editor_tabs.h"

namespace hone {
namespace {

std::filesystem::path besideProject(const std::filesystem::path& project, const std::string& name) {
    return (project.parent_path() / name).lexically_normal();
}

/// Throws only if the project file itself cannot be read.
OpenProject::Reading readProject(const std::filesystem::path& file, LoadOptions options) {
    const auto textAt = [&](const std::filesystem::path& path) {
        const auto unsaved = options.unsaved.find(path);
        return SourceFile{path,
                          unsaved != options.unsaved.end() ? unsaved->second : readFile(path)};
    };
    OpenProject::Reading reading{.file = file, .kernel = options.kernel, .texts = {textAt(file)}};
    try {
        reading.kernels = kernelNames(file, options);
        if (!reading.kernels.empty() && std::ranges::count(reading.kernels, options.kernel) == 0) {
            reading.kernel = options.kernel = reading.kernels.front();
        }
        const Kernel kernel = loadKernel(file, options);
        reading.language = kernel.program.source->language;
        reading.hasGenerator = hasGenerator(kernel);
        for (const auto& [name, value] : kernel.constants) reading.constants.push_back(name);
        std::vector<SourceFile> sources = kernel.program.source->files;
        if (kernel.reference) {
            std::ranges::copy(kernel.reference->program.source->files, std::back_inserter(sources));
        }
        for (const SourceFile& source : sources) {
            reading.texts.push_back(textAt(besideProject(file, source.path)));
        }
    } catch (const InputError& problem) {
        reading.problem = problem;
        const std::filesystem::path faulty = besideProject(file, problem.location().file);
        if (faulty != file && is_regular_file(faulty)) reading.texts.push_back(textAt(faulty));
    }
    return reading;
}

}  // namespace

OpenProject::OpenProject(EditorTabs& editors)
    : m_editors(editors),
      m_opening([this](const QString& message) { emit failed(message); }),
      m_rereading([this](const QString& message) { emit failed(message); }) {
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(400);
    connect(&editors, &EditorTabs::edited, &m_typingPause, qOverload<>(&QTimer::start));
    connect(&m_typingPause, &QTimer::timeout, this, &OpenProject::readAgain);
}

void OpenProject::open(const std::filesystem::path& file) {
    m_opening.start([file] { return readProject(absolute(file).lexically_normal(), {}); },
                    [this](Reading reading) {
                        m_rereading.cancel();
                        m_editors.closeAll();
                        adopt(std::move(reading), true);
                    });
}

void OpenProject::close() {
    m_opening.cancel();
    m_rereading.cancel();
    m_typingPause.stop();
    m_editors.closeAll();
    m_reading = {};
    emit changed();
}

void OpenProject::chooseKernel(const std::string& kernel) {
    m_wantedKernel = kernel;
    m_rereading.cancel();
    readAgain();
}

LoadOptions OpenProject::loadOptions() const {
    return {.kernel = m_wantedKernel, .unsaved = m_editors.unsaved()};
}

void OpenProject::showProblem(const InputError& problem) {
    mark(problem.location(), problem.cause());
    m_editors.reveal(besideProject(m_reading.file, problem.location().file),
                     problem.location().line);
}

void OpenProject::readAgain() {
    m_rereading.start(
        [file = m_reading.file, options = loadOptions()] { return readProject(file, options); },
        [this](Reading reading) { adopt(std::move(reading), false); });
}

void OpenProject::adopt(Reading reading, bool isAnother) {
    const bool anotherKernel = isAnother || reading.kernel != m_reading.kernel;
    m_reading = std::move(reading);
    m_wantedKernel = m_reading.kernel;
    for (const SourceFile& text : m_reading.texts) m_editors.add(text.path, text.content);
    m_editors.clearProblems();
    if (m_reading.problem) {
        const InputError& problem = *m_reading.problem;
        isAnother ? showProblem(problem) : mark(problem.location(), problem.cause());
    } else if (isAnother) {
        // A generator may have no file of its own.
        m_editors.reveal(m_reading.texts.at(m_reading.texts.size() > 1 ? 1 : 0).path, 1);
    }
    emit changed();
    if (anotherKernel) emit opened();
}

void OpenProject::mark(const Location& at, const std::string& message, bool isError) {
    m_editors.markProblem(at.file.empty() ? m_reading.file : besideProject(m_reading.file, at.file),
                          at.line, QString::fromStdString(message), isError);
}

bool hasGenerator(const Kernel& kernel) {
    return !kernel.program.generator.empty() ||
           (kernel.reference && !kernel.reference->program.generator.empty());
}

}  // namespace hone
