#include "views/common/report_file.h"

#include <QObject>

#include "core/base/files.h"
#include "core/report/report.h"

namespace hone {

void chooseReportFile(QWidget* parent, const PathUser& use) {
    chooseFileToSave(parent, QObject::tr("Write a Report"), {QObject::tr("Web page (*.html)")},
                     use);
}

QString writeReport(const Subject& subject, const std::filesystem::path& file) {
    checkReportFile(file);
    const Report report = reportOn(subject);
    writeFile(file, report.html);
    return QString::fromStdString("Wrote " + file.string() + "\n" + report.shortfall).trimmed();
}

}  // namespace hone
