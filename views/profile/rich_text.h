#pragma once

#include <QTextBrowser>

#include "views/common/theme.h"

// The pieces of HTML that a profile's texts are made of.

namespace hone {

inline QString asHtml(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped();
}

inline QString inColour(const QString& html, const QColor& colour) {
    return "<span style='color:" + colour.name() + "'>" + html + "</span>";
}

/// Its address is a number, which means something to the view.
inline QString asLink(std::size_t number, const QString& html, const QPalette& palette) {
    return "<a href='" + QString::number(number) + "' style='text-decoration:none'>" +
           inColour(html, colourOf(Tone::Plain, palette)) + "</a>";
}

/// It follows no link by itself.
inline QTextBrowser* makeLinkedText(const QString& name) {
    auto* text = new QTextBrowser;
    text->setAccessibleName(name);
    text->setOpenLinks(false);
    text->setFrameShape(QFrame::NoFrame);
    return text;
}

}  // namespace hone
