#include "app/gui/tuner_files.h"

#include <fmt/core.h>

#include <QFileInfo>
#include <QLineEdit>
#include <QRegularExpression>

#include "app/gui/dialog_entries.h"
#include "core/base/text.h"
#include "core/trace/timeline/trace_file.h"
#include "views/common/form_dialog.h"

namespace hone {
namespace {

std::vector<std::int64_t> problemSizeIn(const QLineEdit& field) {
    std::vector<std::int64_t> size;
    for (const std::string& item : itemsBetweenCommas(field)) {
        if (size.emplace_back(QString::fromStdString(item).toLongLong()) < 1)
            throw InputError(
                fmt::format("Problem size: '{}' is not a whole number above 0.", item));
    }
    return size;
}

}  // namespace

bool looksLikeTunerResults(const std::filesystem::path& file) {
    const std::string extension = lowerCase(file.extension().string());
    if (extension != ".json" && extension != ".gz") return extension == ".wisdom";
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) return false;
    static const QRegularExpression listOfResults(
        R"re("(tune_params_keys|[rR]esults)"\s*:\s*\[)re");
    try {
        const TraceFile blocks(file, [](double /*share*/) {});
        const QString head = QString::fromUtf8(blocks.block().substr(0, 1 << 16)).trimmed();
        return !head.startsWith('[') && !head.contains("\"traceEvents\"") &&
               head.contains(listOfResults);
    } catch (const Error&) {
        // Whatever tries it next says why it cannot be read.
        return false;
    }
}

void askAboutImport(
    QWidget& window, std::span<const std::filesystem::path> files,
    const std::filesystem::path& usual,
    const std::function<void(const std::filesystem::path&, const ImportOptions&)>& use) {
    auto* dialog = new FormDialog(&window, QObject::tr("Import Results"), QObject::tr("Import"));
    const auto add = [dialog](const QString& label, const QString& hint) {
        QLineEdit* field = dialog->add(label, new QLineEdit);
        field->setPlaceholderText(hint);
        return field;
    };
    const QFileInfo first(files.front());
    const QString asInFile = QObject::tr("As in the file");
    QLineEdit* database = add(QObject::tr("Data&base"), {});
    database->setText(usual.empty() ? first.path() + "/" + first.baseName() + ".hone.db"
                                    : QString::fromStdString(usual));
    QLineEdit* kernel = add(QObject::tr("&Kernel"), asInFile);
    QLineEdit* device = add(QObject::tr("&Device"), asInFile);
    QLineEdit* size =
        add(QObject::tr("Problem &size"), QObject::tr("As in the file, or such as 4096, 4096"));
    QLineEdit* higher = add(QObject::tr("&Maximize"),
                            QObject::tr("Measurements that are better higher, between commas"));
    QLineEdit* problem =
        add(QObject::tr("Changes the &problem"), QObject::tr("Parameters, between commas"));
    dialog->addRemark(
        QObject::tr("Importing a file again adds nothing, but applies what you enter here."));
    dialog->ask([=, folder = files.front().parent_path()] {
        use(databaseEntered(*database, folder),
            {.kernel = kernel->text().trimmed().toStdString(),
             .deviceName = device->text().trimmed().toStdString(),
             .problemSize = problemSizeIn(*size),
             .higherIsBetter = itemsBetweenCommas(*higher),
             .changesProblem = itemsBetweenCommas(*problem)});
    });
}

std::string describeImport(std::span<const ImportedFile> files,
                           const std::filesystem::path& database) {
    std::size_t results = 0;
    std::string notes;
    for (const ImportedFile& file : files) {
        const std::string name = file.path.filename();
        for (const ImportOutcome& outcome : file.runs) {
            if (outcome.added) {
                results += outcome.results;
            } else {
                notes +=
                    fmt::format("\n{}: its run of {} was there already.", name, outcome.run.kernel);
            }
        }
        for (const std::string& note : file.notes) notes += fmt::format("\n{}: {}", name, note);
    }
    return fmt::format("Imported {} result{} into {}.{}", results, results == 1 ? "" : "s",
                       database.string(), notes);
}

}  // namespace hone
