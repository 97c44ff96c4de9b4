#pragma once

#include <QCoreApplication>

class QAction;
class QDockWidget;
class QMainWindow;
class QWidget;

namespace hone {

class ShownRun;

/// The docks around the editor and their layout. A new view is one line in the constructor.
class Panes {
    Q_DECLARE_TR_FUNCTIONS(Panes)

public:
    /// Puts the docks where they were left last time.
    Panes(QMainWindow& window, ShownRun& shown, QWidget* messages);

    /// One for each dock, to show or hide it.
    [[nodiscard]] QList<QAction*> toggles() const;
    /// Brings the dock that holds `view` to the front.
    static void raise(const QWidget* view);
    void resetLayout() const;
    void rememberLayout() const;

private:
    /// `name` identifies the dock in saved layouts; its title is the view's.
    QDockWidget* makeDock(const char* name, QWidget* view) const;

    QMainWindow& m_window;
    /// Each list shares one place, as tabs.
    QList<QDockWidget*> m_plots;
    QList<QDockWidget*> m_tables;
    QList<QDockWidget*> m_texts;
};

}  // namespace hone
