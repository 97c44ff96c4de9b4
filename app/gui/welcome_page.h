#pragma once

#include <QScrollArea>

#include "views/common/background_job.h"

class QLabel;

namespace hone {

class Devices;
class LinkList;
struct Example;
struct Inventory;

/// Where to start: recent projects, the examples, and the devices with what is missing.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    /// Each of `starts` gets a button.
    WelcomePage(const Devices& devices, const QList<QAction*>& starts);

signals:
    void fileChosen(const QString& file);
    /// With Example::project.
    void exampleChosen(const QString& project);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showExamples(const std::vector<Example>& examples);
    void showDevices(const Inventory& inventory);

    LinkList* m_recent;
    LinkList* m_examples;
    QLabel* m_devices;
    QLabel* m_missing;
    BackgroundJob m_findingExamples;
};

}  // namespace hone
