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
void chooseFilesToOpen(QWidget* parent, const QString& title, const QStringList& filters,
                       const std::function<void(const std::vector<std::filesystem::path>&)>& use);
/// Each filter has one pattern, as in "Image (*.png)", whose ending a name without one gets.
void chooseFileToSave(QWidget* parent, const QString& title, const QStringList& filters,
                      const PathUser& use);
void chooseFolder(QWidget* parent, const QString& title, const PathUser& use);

/// `name` within a chosen folder, with a number after it if that is taken. It is not made.
std::filesystem::path unusedFolder(const std::filesystem::path& parent, const std::string& name);

}  // namespace hone
