#pragma once

#include <QScrollArea>

class QLabel;

namespace hone {

class Devices;
class LinkList;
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
    void showExamples(const Inventory& inventory);
    void showDevices(const Inventory& inventory);

    LinkList* m_recent;
    LinkList* m_examples;
    QLabel* m_devices;
    QLabel* m_missing;
};

}  // namespace hone
