#pragma once

#include <QWidget>

#include "core/project/language.h"

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace hone {

struct Inspection;

/// What the compiler made of one configuration: its resources, and its assembly or the log.
class CompiledView : public QWidget {
    Q_OBJECT

public:
    /// `trust` is offered for as long as it is unchecked.
    explicit CompiledView(QAction* trust);
    ~CompiledView() override;

    void showInspection(const QString& configuration, const Inspection& inspection);
    /// Why there is nothing to show.
    void showReason(const QString& reason);
    /// Lists the targets that suit a language. The choice stays for as long as they do.
    void offerTargets(Language language);
    /// Such as sm_90 or gfx942; empty for the toolbar's device.
    [[nodiscard]] const std::string& target() const { return m_chosenTarget; }

signals:
    void targetChosen();

private:
    void chooseTarget();

    QWidget* m_targetRow;
    QComboBox* m_target;
    QStringList m_offered;
    std::string m_chosenTarget;
    QLabel* m_note;
    QLabel* m_configuration;
    QLabel* m_resources;
    QPlainTextEdit* m_code;
};

}  // namespace hone
