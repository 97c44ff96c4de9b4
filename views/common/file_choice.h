#pragma once

#include <QStringList>
#include <filesystem>
#include <functional>

class QWidget;

// File dialogs that don't block. `use` is not called if the user cancels.

namespace hone {

using PathUser = std::function<void(const std::filesystem::path&)>;

void chooseFileToOpen(QWidget* parent, const QString& title, const QStringList& filters,
                      const std::filesystem::path& folder, const PathUser& use);
/// Each filter has one pattern, as in "Image (*.png)", whose ending a name without one gets.
void chooseFileToSave(QWidget* parent, const QString& title, const QStringList& filters,
                      const PathUser& use);
void chooseFolder(QWidget* parent, const QString& title, const PathUser& use);

}  // namespace hone
