#include "app/gui/live_compiler.h"

#include <QAction>
#include <QSettings>

#include "core/analysis/diagnostics.h"
#include "core/space/configuration_map.h"
#include "core/space/space.h"
#include "views/editor/compiled_view.h"
#include "views/editor/editor_tabs.h"

namespace hone {
namespace {

constexpr const char* trustedSetting = "projects/trusted";

void rememberTrust(const QString& project, bool trusted) {
    QSettings settings;
    QStringList projects = settings.value(trustedSetting).toStringList();
    projects.removeAll(project);
    if (trusted) projects << project;
    settings.setValue(trustedSetting, projects);
}

Configuration configurationToCompile(const Kernel& kernel, const Dataset& results) {
    const Space space(kernel.parameters, kernel.constraints, kernel.constants);
    const Run& run = results.table.run();
    std::optional<Configuration> selected;
    if (results.current && run.kernel == kernel.name) {
        selected = ConfigurationMap(
            run.parameters, kernel.parameters)(results.table.configuration(*results.current));
    }
    for (const auto& candidate : {selected, kernel.defaultConfiguration}) {
        if (candidate && space.contains(*candidate)) return *candidate;
    }
    return space.enumerate()().value();
}

}  // namespace

struct LiveCompiler::Outcome {
    std::string configuration;
    Inspection inspection;
    std::vector<Diagnostic> diagnostics;
    std::optional<InputError> problem;
};

LiveCompiler::LiveCompiler(OpenProject& project, EditorTabs& editors, ShownRun& shown)
    : m_project(project),
      m_editors(editors),
      m_shown(shown),
      m_trust(new QAction(tr("Compile as You &Type"), this)),
      m_view(new CompiledView(m_trust)),
      m_whenSeen(*m_view, [this] { compile(); }),
      m_compiling([this](const QString& message) { m_view->showReason(message); }, &m_thread) {
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
    m_trust->setCheckable(true);
    connect(m_trust, &QAction::triggered, this, &LiveCompiler::setTrusted);
    connect(m_view, &CompiledView::targetChosen, this, &LiveCompiler::compileAfresh);
    connect(&project, &OpenProject::changed, this, &LiveCompiler::compile);
    connect(&shown, &ShownRun::selectionChanged, this, [this] { m_whenSeen.request(); });
    connect(&editors, &EditorTabs::modifiedChanged, this, [this](bool anyModified) {
        if (!anyModified && m_project.reading().hasGenerator) compile();
    });
    // Its line numbers would be those of the text before.
    connect(&editors, &EditorTabs::edited, this, [this] { m_compiling.cancel(); });
    compile();
}

LiveCompiler::~LiveCompiler() {
    m_control.stop();
    m_thread.start([this] { m_inspector.reset(); });
    m_thread.waitForDone();
}

void LiveCompiler::trust() {
    if (!m_trust->isChecked()) setTrusted(true);
}

void LiveCompiler::distrust(const std::filesystem::path& project) {
    rememberTrust(QString::fromStdString(absolute(project).lexically_normal()), false);
}

void LiveCompiler::setDevice(const std::string& device) {
    m_device = device;
    compile();
}

QString LiveCompiler::projectPath() const {
    return QString::fromStdString(m_project.reading().file);
}

void LiveCompiler::setTrusted(bool trusted) {
    rememberTrust(projectPath(), trusted);
    compileAfresh();
}

void LiveCompiler::compileAfresh() {
    m_view->showReason(tr("Compiling…"));
    compile();
}

void LiveCompiler::compile() {
    m_compiling.cancel();
    m_trust->setEnabled(m_project.isOpen());
    m_trust->setChecked(QSettings().value(trustedSetting).toStringList().contains(projectPath()));
    if (!m_project.isOpen())
        return m_view->showReason(tr("Open a project to see its compiled code."));
    if (const auto& language = m_project.reading().language) m_view->offerTargets(*language);
    if (!m_trust->isChecked()) {
        return m_view->showReason(
            tr("Once you have run or trusted this project, Hone compiles it as you type, and shows "
               "its registers, occupancy and assembly here.") +
            (m_project.reading().hasGenerator
                 ? tr(" That runs its generator, a command, on this machine.")
                 : QString()));
    }
    if (const auto& problem = m_project.reading().problem) {
        return m_view->showReason(QString::fromUtf8(problem->what()));
    }
    // The destructor waits for this work, so it may use members.
    m_compiling.start(
        [this, file = m_project.reading().file, options = m_project.loadOptions(),
         results = m_shown.data(),
         device = m_view->target().empty() ? m_device : m_view->target()] {
            Outcome outcome;
            try {
                const Kernel kernel = loadKernel(file, options);
                // A half-typed command could do anything.
                if (hasGenerator(kernel) && options.unsaved.contains(file))
                    throw Error(tr("Save the project to run its generator.").toStdString());
                const Configuration configuration = configurationToCompile(kernel, results);
                if (!m_inspector) m_inspector.emplace(m_control);
                outcome.configuration = describe(kernel.parameters, configuration);
                outcome.inspection = m_inspector->inspect(kernel, configuration, device);
                outcome.diagnostics = diagnosticsOf(outcome.inspection.log);
            } catch (const InputError& problem) {
                outcome.problem = problem;
            }
            return outcome;
        },
        [this](const Outcome& outcome) { show(outcome); });
}

void LiveCompiler::show(const Outcome& outcome) {
    m_editors.clearProblems();
    if (const auto& problem = outcome.problem) {
        // One without a line, such as a missing device, is no fault of the text.
        if (problem->location().line > 0) m_project.mark(problem->location(), problem->cause());
        return m_view->showReason(QString::fromUtf8(problem->what()));
    }
    for (const Diagnostic& each : outcome.diagnostics) {
        m_project.mark(each.location, each.message, each.isError);
    }
    m_view->showInspection(QString::fromStdString(outcome.configuration), outcome.inspection);
}

}  // namespace hone
