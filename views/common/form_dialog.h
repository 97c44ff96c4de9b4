#pragma once

#include <QDialog>
#include <functional>

class QFormLayout;
class QLabel;

namespace hone {

/// A few labelled fields above two buttons. It deletes itself when it closes.
class FormDialog : public QDialog {
public:
    /// `verb` is on the button that accepts.
    FormDialog(QWidget* parent, const QString& title, const QString& verb);

    template <class Field>
    Field* add(const QString& label, Field* field) {
        addField(label, field);
        return field;
    }
    void addRemark(const QString& text);
    /// Opens it without blocking. If `use` throws, it stays open and says why.
    void ask(std::function<void()> use);
    void accept() override;

private:
    void addField(const QString& label, QWidget* field);

    QFormLayout* m_form;
    QLabel* m_fault;
    std::function<void()> m_use;
};

}  // namespace hone
