#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

#include "core/analysis/figure.h"

namespace hone {

enum class Theme : std::uint8_t { Light, Dark };

/// Sets the application's style and palette. Widgets follow through QEvent::PaletteChange.
void applyTheme(Theme theme);
Theme themeOf(const QPalette& palette);

/// No two tones that share a plot are told apart by red against green.
QColor colourOf(Tone tone, const QPalette& palette);
/// From bright at 0 to dark at 1, so that it reads without colour too.
QColor rampColour(float shade);
/// `share` of the way from one colour to another.
QColor blend(const QColor& from, const QColor& to, float share);

QFont codeFont();

}  // namespace hone
