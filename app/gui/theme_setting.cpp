#include "app/gui/theme_setting.h"

#include <QApplication>
#include <QSettings>

namespace hone {
namespace {

constexpr const char* darkSetting = "window/dark";

}  // namespace

void applyChosenTheme() {
    const bool systemIsDark = themeOf(QApplication::palette()) == Theme::Dark;
    applyTheme(QSettings().value(darkSetting, systemIsDark).toBool() ? Theme::Dark : Theme::Light);
}

void chooseTheme(Theme theme) {
    QSettings().setValue(darkSetting, theme == Theme::Dark);
    applyTheme(theme);
}

}  // namespace hone
