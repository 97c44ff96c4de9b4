#include "views/forms/form_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTimer>

#include "views/common/plain_text.h"
#include "views/common/theme.h"

namespace hone {
namespace {

/// Hands over its text when the user leaves it, presses Enter or a shortcut, or pauses.
class CommittingEdit : public QLineEdit {
public:
    CommittingEdit(std::function<void(const QString&)> commit, bool whileTyping)
        : m_commit(std::move(commit)) {
        m_pause.setSingleShot(true);
        m_pause.setInterval(500);
        connect(this, &QLineEdit::editingFinished, this, &CommittingEdit::handOver);
        if (whileTyping)
            connect(this, &QLineEdit::textEdited, &m_pause, qOverload<>(&QTimer::start));
        connect(&m_pause, &QTimer::timeout, this, [this] {
            // An emptied field is usually about to be filled again, and its key should stay put.
            if (!text().trimmed().isEmpty()) handOver();
        });
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::Hide) handOver();
        if (event->type() != QEvent::ShortcutOverride) return QLineEdit::event(event);
        const auto* key = static_cast<QKeyEvent*>(event);
        // Undoing is the document's.
        const bool undoes = key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
        if (!undoes) QLineEdit::event(event);
        const bool isCommand = key->modifiers().testFlag(Qt::ControlModifier) ||
                               (key->key() >= Qt::Key_F1 && key->key() <= Qt::Key_F35);
        if (!event->isAccepted() && isCommand && key->key() != Qt::Key_Control) handOver();
        return true;
    }

private:
    void handOver() {
        m_pause.stop();
        if (!isModified()) return;
        setModified(false);
        m_commit(text());
    }

    std::function<void(const QString&)> m_commit;
    QTimer m_pause;
};

/// Scrolling past it changes nothing.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

FormField::FormField(FieldSpec spec, ApplyChange apply)
    : m_spec(std::move(spec)), m_apply(std::move(apply)), m_control(makeControl()) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_control);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_control->setToolTip(asTooltip(m_spec.tip));
}

QWidget* FormField::makeControl() {
    if (m_spec.look == FieldSpec::Look::Caption) return makePlainLabel();
    if (m_spec.look == FieldSpec::Look::Flag) {
        auto* box = new QCheckBox;
        connect(box, &QCheckBox::clicked, this, [this](bool on) { commit(on ? "true" : ""); });
        return box;
    }
    if (m_spec.look == FieldSpec::Look::Choice) {
        auto* box = new SteadyComboBox;
        box->setFocusPolicy(Qt::StrongFocus);
        for (const QString& choice : m_spec.choices) {
            box->addItem(choice.isEmpty() ? m_spec.hint : choice, choice);
        }
        connect(box, &QComboBox::activated, this,
                [this, box] { commit(box->currentData().toString()); });
        return box;
    }
    auto* edit = new CommittingEdit([this](const QString& typed) { commit(typed); },
                                    m_spec.notation != Notation::Name);
    edit->setMaxLength(std::numeric_limits<int>::max());
    edit->setPlaceholderText(m_spec.hint);
    return edit;
}

void FormField::commit(const QString& typed) {
    if (typed.trimmed() == m_shown) return;
    const QScopedValueRollback committing(m_committing, true);
    const KeyPath path = m_path;
    m_apply(KeyPath(m_speltPath), [&](ProjectText& project) {
        if (typed.trimmed().isEmpty() && !m_spec.required) {
            project.clear(path);
        } else {
            project.write(path, m_spec.notation, typed.toStdString());
        }
    });
}

void FormField::showEntry(const ProjectText& project, const KeyPath& entry, const QString& owner) {
    m_path =
        m_spec.byEntryName ? (project.kernel() + m_spec.key) / entry.back() : entry + m_spec.key;
    m_speltPath = project.resolve(m_path);
    const QString value = QString::fromStdString(project.read(m_path, m_spec.notation));
    const bool changed = std::exchange(m_shown, value) != value;
    m_control->setAccessibleName(owner.isEmpty() ? m_spec.label
                                                 : tr("%1 of %2").arg(m_spec.label, owner));
    if (auto* edit = qobject_cast<QLineEdit*>(m_control)) {
        const bool typing = edit->isModified() || (edit->hasFocus() && (m_committing || !changed));
        if (typing || edit->text() == value) return;
        edit->setText(value);
        edit->setCursorPosition(0);
    } else if (auto* choice = qobject_cast<QComboBox*>(m_control)) {
        while (choice->count() > m_spec.choices.size()) choice->removeItem(choice->count() - 1);
        if (choice->findData(value) < 0) choice->addItem(value, value);
        choice->setCurrentIndex(choice->findData(value));
    } else if (auto* flag = qobject_cast<QCheckBox*>(m_control)) {
        flag->setChecked(value == "true");
    } else {
        static_cast<QLabel*>(m_control)->setText(value);
    }
}

void FormField::setProblem(const QString& cause) {
    if (cause.isEmpty() && m_control->accessibleDescription().isEmpty()) return;
    m_control->setAccessibleDescription(cause);
    QPalette tint;
    if (!cause.isEmpty()) {
        tint.setColor(QPalette::Base, blend(palette().color(QPalette::Base),
                                            colourOf(Tone::Failed, palette()), 0.16F));
    }
    m_control->setPalette(tint);
}

void FormField::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) setProblem(m_control->accessibleDescription());
    QWidget::changeEvent(event);
}

}  // namespace hone
