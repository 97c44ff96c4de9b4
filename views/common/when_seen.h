#pragma once

#include <QObject>
#include <functional>

class QWidget;

namespace hone {

/// Puts off a widget's work while it is closed or behind another tab.
class WhenSeen : public QObject {
public:
    WhenSeen(QWidget& widget, std::function<void()> work);

    /// Does the work now, or once when the widget is next painted.
    void request();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& m_widget;
    std::function<void()> m_work;
    bool m_owed = false;
};

}  // namespace hone
