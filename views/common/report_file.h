#pragma once

#include <QString>

#include "core/report/subject.h"
#include "views/common/file_choice.h"

namespace hone {

void chooseReportFile(QWidget* parent, const PathUser& use);
/// Slow. Returns a few lines for the user, and throws where it cannot.
QString writeReport(const Subject& subject, const std::filesystem::path& file);

}  // namespace hone
