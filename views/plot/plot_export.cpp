#include "views/plot/plot_export.h"

#include <QWidget>

#include "core/base/files.h"
#include "core/base/text.h"
#include "views/plot/picture_file.h"

namespace hone {

void choosePlotFile(QWidget* view, const PathUser& use) {
    chooseFileToSave(view, QWidget::tr("Export %1").arg(view->windowTitle()),
                     {QWidget::tr("Image (*.png)"), QWidget::tr("Drawing (*.svg)"),
                      QWidget::tr("Page (*.pdf)"), QWidget::tr("Data (*.csv)")},
                     use);
}

std::function<void()> plotWriter(const std::filesystem::path& file,
                                 std::span<FigureCanvas* const> canvases,
                                 std::function<std::string()> csv) {
    const std::string extension = lowerCase(file.extension().string());
    std::function<std::string()> content = extension == ".csv" ? std::move(csv) : nullptr;
    for (std::size_t format = 0; format < pictureFormatNames.size() && !canvases.empty();
         ++format) {
        if (extension != std::string(".").append(pictureFormatNames.at(format))) continue;
        content = [picture = pictureFile(canvases, static_cast<PictureFormat>(format))] {
            return picture.toStdString();
        };
    }
    return [file, content] {
        if (!content) {
            throw Error("Cannot export to '" + file.string() +
                        "': the name must end in .png, .svg, .pdf or .csv.");
        }
        writeFile(file, content());
    };
}

}  // namespace hone
