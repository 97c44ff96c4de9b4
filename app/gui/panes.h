#pragma once

#include <QObject>

class QAction;
class QActionGroup;
class QDockWidget;
class QMainWindow;
class QWidget;

namespace hone {

class ShownProfile;
class ShownRun;
struct Layout;

/// The docks around the editor, in one of a few layouts, each remembered as the user left it. A new
/// view is one line in the constructor.
class Panes : public QObject {
    Q_OBJECT

public:
    /// The panes that need more than the shown run.
    struct Tools {
        QWidget* compiled;
        QWidget* jobs;
        QWidget* messages;
        QWidget* roofline;
        QWidget* trace;
    };

    /// They start out of sight.
    Panes(QMainWindow& window, ShownRun& shown, ShownProfile& profile, const Tools& tools);

    /// One for each dock, to show or hide it.
    [[nodiscard]] QList<QAction*> toggles() const;
    [[nodiscard]] QList<QAction*> layoutChoices() const;
    /// Opens the dock that holds `view`, and brings it to the front.
    static void reveal(const QWidget* view);
    /// Out of sight, they leave the whole window to its central widget.
    void setInSight(bool inSight);
    /// Turns to the default layout if this one has no editor.
    void showEditor();
    /// Opens a pane by its name, first turning to `layout` if it has no place in this one.
    void turnTo(const QString& pane, const QString& layout);
    /// Brings a pane to the front if it is open.
    void raise(const QString& pane) const;
    void focusNext() const;
    void resetLayout();
    void remember() const;

private:
    /// Where a layout doesn't place a pane, it opens beside others of its kind.
    enum class Kind : std::uint8_t { Table, Plot, Text };
    struct Pane {
        QDockWidget* dock;
        Kind kind;
    };

    /// `name` identifies the dock in layouts; its title is the view's.
    void add(const char* name, Kind kind, QWidget* view);
    [[nodiscard]] const Pane& paneNamed(const QString& name) const;
    void choose(const Layout& layout);
    void restore();
    void arrange();

    QMainWindow& m_window;
    std::vector<Pane> m_panes;
    QActionGroup* m_choices;
    const Layout* m_layout;
    bool m_inSight = false;
};

}  // namespace hone
