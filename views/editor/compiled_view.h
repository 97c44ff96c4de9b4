#pragma once

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace hone {

struct Inspection;

/// What the compiler made of one configuration: its resources, and its PTX or the log.
class CompiledView : public QWidget {
    Q_OBJECT

public:
    /// `trust` is offered for as long as it is unchecked.
    explicit CompiledView(QAction* trust);

    void showInspection(const QString& configuration, const Inspection& inspection);
    /// Why there is nothing to show.
    void showReason(const QString& reason);

private:
    QLabel* m_configuration;
    QLabel* m_resources;
    QPlainTextEdit* m_code;
};

}  // namespace hone
