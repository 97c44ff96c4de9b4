#include <QApplication>
#include <QCommandLineParser>
#include <clocale>
#include <cstdio>

#include "app/gui/main_window.h"
#include "core/report/picture.h"
#include "views/plot/drawing_service.h"

int main(int argc, char** argv) {
    if (argc == 3 && argv[1] == hone::drawingRole) return hone::serveDrawing(argv[0], argv[2]);

    QApplication application(argc, argv);
    // Qt has taken the user's locale, whose decimal comma must not reach the core's numbers.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setOrganizationName("hone");
    QApplication::setApplicationName("hone-gui");
    QApplication::setApplicationDisplayName("Hone");
    QApplication::setApplicationVersion(HONE_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/hone.svg"));

    QCommandLineParser parser;
    parser.setApplicationDescription("Edit, tune and understand GPU kernels.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", "A project, a T1 file, a results database, a kernel or a trace.", "[FILE]");
    if (!parser.parse(QApplication::arguments()) || parser.positionalArguments().size() > 1) {
        std::fprintf(stderr, "%s\n%s", qUtf8Printable(parser.errorText()),
                     qUtf8Printable(parser.helpText()));
        return 2;
    }
    parser.process(application);

    hone::MainWindow window;
    window.show();
    for (const QString& file : parser.positionalArguments()) window.open(file.toStdString());
    return QApplication::exec();
}
