#include "views/plot/picture_file.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "views/plot/figure_canvas.h"

namespace hone {
namespace {

using Canvases = std::span<FigureCanvas* const>;

QSize sizeOfAll(Canvases canvases) {
    QSize size(canvases.front()->width(), 0);
    for (const FigureCanvas* canvas : canvases) size.rheight() += canvas->height();
    return size;
}

void paintAll(Canvases canvases, QPaintDevice& device, QCPPainter::PainterMode mode, int scale) {
    QCPPainter painter(&device);
    painter.setMode(mode);
    painter.scale(scale, scale);
    for (FigureCanvas* canvas : canvases) {
        canvas->toPainter(&painter, canvas->width(), canvas->height());
        painter.translate(0, canvas->height());
    }
}

QByteArray pngFile(Canvases canvases) {
    constexpr int scale = 2;
    QImage image(sizeOfAll(canvases) * scale, QImage::Format_RGB32);
    paintAll(canvases, image, QCPPainter::pmNonCosmetic, scale);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray pdfFile(Canvases canvases) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    const int resolution = canvases.front()->logicalDpiX();
    writer.setResolution(resolution);
    writer.setPageSize(QPageSize(QSizeF(sizeOfAll(canvases)) / resolution, QPageSize::Inch, {},
                                 QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintAll(canvases, writer, QCPPainter::pmVectorized, 1);
    return buffer.data();
}

/// QCustomPlot has no public way to draw one layer.
struct OpenLayer : QCPLayer {
    using QCPLayer::draw;
};

QString svgOfLayer(QCPLayer& layer) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(layer.parentPlot()->logicalDpiX());
    generator.setSize(layer.parentPlot()->size());
    QCPPainter painter(&generator);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
    (layer.*&OpenLayer::draw)(&painter);
    painter.end();
    const QString file = QString::fromUtf8(buffer.data());
    return file.first(file.lastIndexOf("</svg>")).sliced(file.indexOf("<defs>"));
}

/// Layer by layer, since Qt 6.4 writes no clipping, and the data would run over the axes.
QString svgOfCanvas(FigureCanvas& canvas, int top) {
    canvas.setViewport(canvas.rect());
    for (const auto phase :
         {QCPLayoutElement::upPreparation, QCPLayoutElement::upMargins, QCPLayoutElement::upLayout})
        canvas.plotLayout()->update(phase);
    const QRect area = canvas.axisRect()->rect();
    QString svg = QString::asprintf(R"svg(<g transform="translate(0 %d)"><clipPath id="area%d">)svg"
                                    R"(<rect x="%d" y="%d" width="%d" height="%d"/></clipPath>)",
                                    top, top, area.x(), area.y() - 1, area.width(), area.height());
    for (int at = 0; at < canvas.layerCount(); ++at) {
        const bool hasData = canvas.layer(at) == canvas.currentLayer();
        svg += hasData ? QString("<g clip-path=\"url(#area%1)\">").arg(top) : "<g>";
        svg += svgOfLayer(*canvas.layer(at)) + "</g>\n";
    }
    return svg + "</g>";
}

QByteArray svgFile(Canvases canvases) {
    const QSize size = sizeOfAll(canvases);
    QString svg = QString(R"(<svg xmlns="http://www.w3.org/2000/svg" )"
                          R"(xmlns:xlink="http://www.w3.org/1999/xlink" )"
                          R"(width="%1" height="%2" viewBox="0 0 %1 %2">)")
                      .arg(size.width())
                      .arg(size.height());
    svg += QString(R"(<rect width="100%" height="100%" fill="%1"/>)")
               .arg(canvases.front()->palette().base().color().name());
    int top = 0;
    for (FigureCanvas* canvas : canvases) {
        svg += svgOfCanvas(*canvas, top);
        top += canvas->height();
    }
    // Most of what Qt writes is groups without content.
    svg.remove(QRegularExpression(R"(<g [^>]*>\s*</g>\s*)"));
    // Qt escapes text, but keeps the characters that XML forbids.
    svg.replace(QRegularExpression(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])"), "\uFFFD");
    const QString family = "font-family=\"" + canvases.front()->font().family();
    svg.replace(family, family + ", Verdana, sans-serif");
    return (svg + "\n</svg>\n").toUtf8();
}

}  // namespace

QByteArray pictureFile(Canvases canvases, PictureFormat format) {
    // It chooses the ticks for the canvas's size.
    for (FigureCanvas* canvas : canvases) emit canvas->beforeReplot();
    if (format == PictureFormat::Png) return pngFile(canvases);
    return format == PictureFormat::Svg ? svgFile(canvases) : pdfFile(canvases);
}

}  // namespace hone
