#include "views/common/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace hone {
namespace {

/// Fusion, with room in lists and with what it draws too faintly in the dark made plain.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        QProxyStyle::drawControl(element, option, painter, widget);
        if (element != CE_TabBarTabShape || !option->state.testFlag(State_Selected)) return;
        const QRect tab = option->rect;
        painter->fillRect(tab.left() + 1, tab.bottom() - 1, tab.width() - 2, 2,
                          colourOf(Tone::Plain, option->palette));
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox || themeOf(option->palette) != Theme::Dark) return;
        painter->save();
        painter->setPen(option->palette.placeholderText().color());
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }

    [[nodiscard]] QSize sizeFromContents(ContentsType type, const QStyleOption* option,
                                         const QSize& contents,
                                         const QWidget* widget) const override {
        const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
        const bool inList =
            type == CT_ItemViewItem && widget != nullptr && widget->inherits("QTreeView");
        return inList ? size + QSize(10, 6) : size;
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons) return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
};

}  // namespace

void applyTheme(Theme theme) {
    const bool dark = theme == Theme::Dark;
    const QColor window = dark ? 0x2a2d32 : 0xf1f2f4;
    const QColor base = dark ? 0x1d1f23 : 0xffffff;
    const QColor text = dark ? 0xdfe2e6 : 0x1d2126;

    QPalette palette(dark ? QColor(0x353940) : window, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(text, window, 0.55F));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, blend(base, text, 0.03F));
    palette.setColor(QPalette::PlaceholderText, blend(text, base, 0.38F));
    palette.setColor(QPalette::Highlight, dark ? 0x2d5c8c : 0xbcdaf5);
    palette.setColor(QPalette::HighlightedText, text);

    if (dynamic_cast<Style*>(QApplication::style()) == nullptr) QApplication::setStyle(new Style);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

Theme themeOf(const QPalette& palette) {
    return palette.color(QPalette::Base).lightnessF() < 0.5F ? Theme::Dark : Theme::Light;
}

QColor colourOf(Tone tone, const QPalette& palette) {
    const bool dark = themeOf(palette) == Theme::Dark;
    switch (tone) {
    case Tone::Plain:
        return dark ? 0x5b9bd5 : 0x2f78b7;
    case Tone::Best:
        return dark ? 0xf5b342 : 0xe08a00;
    case Tone::Selected:
        return palette.color(QPalette::Active, QPalette::Text);
    case Tone::Failed:
        return dark ? 0xff8a80 : 0xb3261e;
    case Tone::Muted:
        return dark ? 0x5b616a : 0xb9bec6;
    case Tone::Baseline:
    case Tone::Second:
        return dark ? 0xd98fc0 : 0xb05a94;
    case Tone::Third:
        return dark ? 0x9fe0d5 : 0x0b5d56;
    case Tone::Fourth:
        return dark ? 0x8d7bf0 : 0x3d2a8c;
    case Tone::Fifth:
        return dark ? 0xa08466 : 0x7a5230;
    }
    return {};
}

QColor rampColour(float shade) {
    const QColor middle = 0x5fa3b5;
    return shade < 0.5F ? blend(0xffe27a, middle, 2 * shade)
                        : blend(middle, 0x252f63, 2 * shade - 1);
}

QColor blend(const QColor& from, const QColor& to, float share) {
    const auto mix = [share](float first, float second) {
        return first + (second - first) * share;
    };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

}  // namespace hone
