#pragma once

#include <QScrollArea>

#include "views/common/background_job.h"

class QLabel;

namespace hone {

class Devices;
class LinkList;
struct Example;

/// Where to start: recent projects, the examples, and the devices with what is missing.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    /// Each action gets a button: `starts` at the top, and `machines` below the devices.
    WelcomePage(const Devices& devices, const QList<QAction*>& starts,
                const QList<QAction*>& machines);

signals:
    void fileChosen(const QString& file);
    /// With Example::project.
    void exampleChosen(const QString& project);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showExamples(const std::vector<Example>& examples);
    void showDevices(const Devices& devices);

    LinkList* m_recent;
    LinkList* m_examples;
    QLabel* m_devices;
    QLabel* m_missing;
    BackgroundJob m_findingExamples;
};

}  // namespace hone
