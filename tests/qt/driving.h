#pragma once

#include <QAbstractItemView>
#include <QTest>
#include <catch2/catch.hpp>

namespace Catch {
template <>
struct StringMaker<QString> {
    static std::string convert(const QString& text) { return text.toStdString(); }
};
}  // namespace Catch

namespace hone::test {

/// Runs the event loop until `condition` holds. The limit only ends a test that would hang.
template <class Condition>
[[nodiscard]] bool eventually(Condition condition) {
    return QTest::qWaitFor(condition, 120'000);
}

inline void showAndActivate(QWidget& window) {
    window.show();
    window.activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(&window));
}

/// The one widget of a type inside `parent`, by its accessible name if there are several.
template <class Widget>
Widget& child(const QWidget& parent, const QString& name = {}) {
    QList<Widget*> found = parent.findChildren<Widget*>();
    found.removeIf([&](Widget* each) { return !name.isEmpty() && each->accessibleName() != name; });
    REQUIRE(found.size() == 1);
    return *found.front();
}

inline void clickLine(QAbstractItemView& view, int line, Qt::KeyboardModifiers keys = {}) {
    const QModelIndex index = view.model()->index(line, 0);
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, keys, view.visualRect(index).center());
}

/// The texts of one column, from the top.
inline QStringList columnTexts(const QAbstractItemModel& model, int column) {
    QStringList texts;
    for (int line = 0; line < model.rowCount(); ++line) {
        texts << model.index(line, column).data().toString();
    }
    return texts;
}

}  // namespace hone::test
