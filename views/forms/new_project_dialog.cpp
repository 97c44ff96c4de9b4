#include "views/forms/new_project_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "views/common/plain_text.h"
#include "views/forms/problem_label.h"
#include "views/forms/project_forms.h"

namespace hone {
namespace {

constexpr std::string_view projectSuffix = ".hone.toml";

std::string unusedProjectName(const std::filesystem::path& source) {
    const std::string stem = source.stem();
    std::string name = stem + std::string(projectSuffix);
    std::error_code unreadable;
    for (int number = 2; exists(source.parent_path() / name, unreadable); ++number) {
        name = stem + "-" + std::to_string(number) + std::string(projectSuffix);
    }
    return name;
}

}  // namespace

NewProjectDialog::NewProjectDialog(const std::filesystem::path& kernelFile, QWidget* parent)
    : QDialog(parent),
      m_source(absolute(kernelFile).lexically_normal()),
      m_kernel(new QComboBox),
      m_name(new QLineEdit(QString::fromStdString(unusedProjectName(m_source)))),
      m_guard(new QCheckBox),
      m_notes(makePlainLabel(tr("Reading the kernel…"))),
      m_forms(new ProjectForms),
      m_problem(new ProblemLabel),
      m_proposing([this](const QString& cause) { fail(cause); }) {
    setWindowTitle(tr("New project from %1").arg(QString::fromStdString(m_source.filename())));
    m_kernel->setAccessibleName(tr("Kernel"));
    m_kernel->setToolTip(tr("The function to tune, or all of them as one sequence of launches."));
    m_name->setAccessibleName(tr("Project file"));
    m_name->setToolTip(tr("It is written beside the kernel file."));
    m_guard->setAccessibleName(tr("Guard macros"));
    m_guard->hide();
    m_notes->setWordWrap(true);
    m_notes->setForegroundRole(QPalette::PlaceholderText);
    m_forms->hide();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_create = buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole);
    m_create->setAccessibleName(m_create->text());

    auto* choices = new QFormLayout;
    choices->addRow(tr("&Kernel"), m_kernel);
    choices->addRow(tr("&Project file"), m_name);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(choices);
    layout->addWidget(m_notes);
    layout->addWidget(m_guard);
    layout->addWidget(m_forms, 1);
    layout->addWidget(m_problem);
    layout->addStretch();
    layout->addWidget(buttons);
    m_create->setDefault(true);
    resize(620, 680);

    connect(buttons, &QDialogButtonBox::accepted, this, &NewProjectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_kernel, &QComboBox::activated, this, &NewProjectDialog::propose);
    connect(m_guard, &QCheckBox::clicked, this, &NewProjectDialog::propose);
    connect(this, &QDialog::rejected, this, [this] { m_proposing.cancel(); });
    connect(m_forms, &ProjectForms::edited, this,
            [this](std::size_t offset, std::size_t length, const std::string& replacement) {
                if (m_shown == nullptr) return;
                m_shown->text.replace(offset, length, replacement);
                showText();
            });
    // Listed apart, so that one kernel that Hone cannot launch doesn't hide the others.
    m_proposing.start(
        [source = m_source] { return listKernels(source); },
        [this](const std::vector<std::string>& kernels) {
            for (const std::string& kernel : kernels) {
                m_kernel->addItem(QString::fromStdString(kernel), QString::fromStdString(kernel));
            }
            if (kernels.size() > 1) {
                m_kernel->addItem(tr("All %1, one after the other").arg(kernels.size()),
                                  QString::fromStdString(join(kernels, ",")));
            }
            m_kernel->setCurrentText(QString::fromStdString(likeliestKernel(kernels)));
            propose();
        });
}

void NewProjectDialog::propose() {
    const std::pair choice(m_kernel->currentData().toString().toStdString(), m_guard->isChecked());
    m_proposing.cancel();
    m_create->setEnabled(true);
    if (const auto known = m_proposals.find(choice); known != m_proposals.end()) {
        showProposal(known->second);
        return;
    }
    m_shown = nullptr;
    const ProposalRequest request{m_source, {}, choice.first, choice.second};
    m_proposing.start([request] { return proposeProject(request); },
                      [this, choice](Proposal proposal) {
                          showProposal(m_proposals[choice] = std::move(proposal));
                          if (std::exchange(m_acceptSoon, false)) accept();
                      });
}

void NewProjectDialog::showProposal(Proposal& proposal) {
    m_shown = &proposal;
    m_notes->setText(tr("Hone guessed these from the source. You can also change them later. ") +
                     QString::fromStdString(join(proposal.notes, " ")));
    const QString macros = QString::fromStdString(join(proposal.fixedMacros, ", "));
    m_guard->setText(proposal.fixedMacros.size() == 1
                         ? tr("&Add #ifndef to the kernel file, to tune %1").arg(macros)
                         : tr("&Add #ifndef to the kernel file, to tune these macros"));
    m_guard->setToolTip(asTooltip(tr("Create then also edits the kernel file.\n"
                                     "These keep their values as defaults: %1")
                                      .arg(macros)));
    m_guard->setVisible(!macros.isEmpty());
    m_problem->setProblem({});
    m_notes->show();
    m_forms->show();
    showText();
}

void NewProjectDialog::showText() {
    LoadOptions options;
    if (!m_shown->guardedSource.empty()) options.unsaved[m_source] = m_shown->guardedSource;
    m_forms->showDocument(m_shown->project, m_shown->text, options);
}

void NewProjectDialog::fail(const QString& cause) {
    m_acceptSoon = false;
    m_notes->hide();
    m_guard->hide();
    m_forms->hide();
    m_create->setEnabled(false);
    m_problem->setProblem(cause);
}

void NewProjectDialog::accept() {
    if (m_shown == nullptr) {
        m_acceptSoon = true;
        return;
    }
    try {
        std::string name(trimmed(m_name->text().toStdString()));
        if (name.empty() || name.find('/') != std::string::npos) {
            throw InputError("The project needs a file name, with no folder.");
        }
        if (!name.ends_with(".toml")) name += projectSuffix;
        Proposal chosen = *m_shown;
        chosen.project = m_source.parent_path() / name;
        createProject(chosen);
        m_written = chosen.project;
        QDialog::accept();
    } catch (const Error& error) {
        m_problem->setProblem(QString::fromUtf8(error.what()));
        m_name->setFocus();
    }
}

}  // namespace hone
