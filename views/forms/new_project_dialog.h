#pragma once

#include <QDialog>
#include <map>

#include "core/authoring/proposal.h"
#include "views/common/background_job.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace hone {

class ProblemLabel;
class ProjectForms;

/// Proposes a project for a kernel file, lets the user adjust it, and writes it when accepted.
class NewProjectDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewProjectDialog(const std::filesystem::path& kernelFile, QWidget* parent = nullptr);

    /// The file that it wrote; empty until it is accepted.
    [[nodiscard]] std::filesystem::path project() const { return m_written; }

    void accept() override;

private:
    void propose();
    void showProposal(Proposal& proposal);
    void showText();
    void fail(const QString& cause);

    std::filesystem::path m_source;
    std::filesystem::path m_written;
    /// By kernel and guarding, each with its edits, so that looking at another loses none.
    std::map<std::pair<std::string, bool>, Proposal> m_proposals;
    /// Null while there is none.
    Proposal* m_shown = nullptr;
    /// Enter came before the proposal did.
    bool m_acceptSoon = false;

    QComboBox* m_kernel;
    QLineEdit* m_name;
    QCheckBox* m_guard;
    QLabel* m_notes;
    ProjectForms* m_forms;
    ProblemLabel* m_problem;
    QPushButton* m_create = nullptr;
    BackgroundJob m_proposing;
};

}  // namespace hone
