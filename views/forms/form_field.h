#pragma once

#include <QStringList>
#include <QWidget>
#include <functional>

#include "core/authoring/project_text.h"

namespace hone {

using ProjectChange = std::function<void(ProjectText&)>;
/// Makes a change. A refusal is shown at the path.
using ApplyChange = std::function<void(const KeyPath&, const ProjectChange&)>;

struct FieldSpec {
    enum class Look : std::uint8_t { Line, Choice, Flag, Caption };

    QString label;
    /// From the entry that the field belongs to.
    KeyPath key;
    QString tip;
    /// What holds while the field is empty, or an example.
    QString hint;
    Notation notation = Notation::Expression;
    Look look = Look::Line;
    /// Its share of the row's width.
    int stretch = 1;
    /// An empty one stands for leaving the key out.
    QStringList choices;
    /// Emptying it keeps the key.
    bool required = false;
    /// `key` is a table of the kernel, in which the entry's name is the key.
    bool byEntryName = false;
    /// The roles of argument that have it; empty for all.
    QStringList roles;
};

/// Shows one value of a project, and asks for a change when the user makes one.
class FormField : public QWidget {
public:
    FormField(FieldSpec spec, ApplyChange apply);

    [[nodiscard]] const FieldSpec& spec() const { return m_spec; }
    /// As the text spells it.
    [[nodiscard]] const KeyPath& speltPath() const { return m_speltPath; }
    [[nodiscard]] QWidget* control() const { return m_control; }

    /// `owner` names the entry for screen readers. What is being typed stays.
    void showEntry(const ProjectText& project, const KeyPath& entry, const QString& owner);
    /// Empty for none.
    void setProblem(const QString& cause);

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeControl();
    void commit(const QString& typed);

    FieldSpec m_spec;
    ApplyChange m_apply;
    QWidget* m_control;
    KeyPath m_path;
    KeyPath m_speltPath;
    QString m_shown;
    bool m_committing = false;
};

}  // namespace hone
