#include "app/gui/welcome_page.h"

#include <QAction>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

#include "app/gui/devices.h"
#include "app/gui/examples.h"
#include "app/gui/recent_files.h"
#include "core/base/text.h"
#include "views/common/link_list.h"
#include "views/common/plain_text.h"

namespace hone {
namespace {

/// Lines it up with the text of a LinkList.
QLabel* makeParagraph(const QString& text, QPalette::ColorRole colour = QPalette::Text) {
    QLabel* label = makePlainLabel(text);
    label->setForegroundRole(colour);
    label->setWordWrap(true);
    label->setIndent(8);
    return label;
}

QLabel* makeHeading(const QString& text, double scale = 1.2) {
    QLabel* label = makeParagraph(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(QFont::DemiBold);
    label->setFont(font);
    return label;
}

QLayout* makeBanner() {
    auto* icon = new QLabel;
    icon->setPixmap(QIcon(":/icons/hone.svg").pixmap(56));
    auto* banner = new QGridLayout;
    banner->setContentsMargins(8, 0, 0, 12);
    banner->setVerticalSpacing(0);
    banner->addWidget(icon, 0, 0, 2, 1);
    banner->addWidget(makeHeading("Hone", 2.2), 0, 1);
    banner->addWidget(
        makeParagraph(
            WelcomePage::tr("Find a kernel's fastest correct configuration, and see why it wins."),
            QPalette::PlaceholderText),
        1, 1);
    banner->setColumnStretch(1, 1);
    return banner;
}

QLayout* makeButtons(const QList<QAction*>& actions, const QString& remark) {
    auto* line = new QHBoxLayout;
    line->setContentsMargins(8, 0, 0, 20);
    line->setSpacing(8);
    for (QAction* action : actions) {
        auto* button = new QPushButton(" " + action->text().remove('&') + " ");
        button->setAccessibleName(action->iconText());
        button->setMinimumHeight(2 * button->fontMetrics().height());
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        line->addWidget(button);
    }
    line->addWidget(makeParagraph(remark, QPalette::PlaceholderText), 1);
    return line;
}

}  // namespace

WelcomePage::WelcomePage(const Devices& devices, const QList<QAction*>& starts,
                         const QList<QAction*>& machines)
    : m_recent(new LinkList(tr("Recent"), tr("What you open appears here."))),
      m_examples(new LinkList(tr("Examples"), tr("Looking…"))),
      m_devices(makeParagraph(tr("Looking…"))),
      m_missing(makeParagraph({}, QPalette::PlaceholderText)),
      m_findingExamples([this](const QString& message) { m_examples->setEmptyText(message); }) {
    setAccessibleName(tr("Welcome"));
    setFrameShape(NoFrame);
    setBackgroundRole(QPalette::Base);
    setWidgetResizable(true);
    m_devices->setAccessibleName(tr("Devices found"));
    m_missing->setAccessibleName(tr("What is missing"));
    for (QLabel* label : {m_devices, m_missing})
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    for (LinkList* list : {m_recent, m_examples}) list->setVisibleLinks(4);

    auto* column = new QWidget;
    column->setMaximumWidth(72 * fontMetrics().height());
    auto* grid = new QGridLayout(column);
    grid->setHorizontalSpacing(24);
    grid->addLayout(makeBanner(), 0, 0, 1, 2);
    grid->addLayout(makeButtons(starts, tr("or drop a kernel, a project, results or a trace here")),
                    1, 0, 1, 2);
    grid->addWidget(makeHeading(tr("Recent")), 2, 0);
    grid->addWidget(makeHeading(tr("Examples")), 2, 1);
    grid->addWidget(m_recent, 3, 0);
    grid->addWidget(m_examples, 3, 1, 6, 1, Qt::AlignTop);
    grid->addWidget(makeHeading(tr("Devices")), 4, 0);
    grid->addWidget(m_devices, 5, 0);
    grid->addWidget(m_missing, 6, 0);
    grid->addLayout(makeButtons(machines, {}), 7, 0);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
    grid->setRowStretch(8, 1);
    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    auto* centring = new QHBoxLayout(page);
    centring->setContentsMargins(24, 48, 24, 12);
    centring->addWidget(column);
    setWidget(page);

    connect(m_recent, &LinkList::chosen, this, &WelcomePage::fileChosen);
    connect(m_examples, &LinkList::chosen, this, &WelcomePage::exampleChosen);
    connect(&devices, &Devices::changed, this, [this, &devices] {
        m_findingExamples.start(
            [inventory = devices.inventory()] { return examplesFor(inventory); },
            [this](const std::vector<Example>& examples) { showExamples(examples); });
        showDevices(devices);
    });
}

void WelcomePage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    m_recent->clear();
    for (const QString& file : recentFiles()) {
        m_recent->addLink(QFileInfo(file).fileName(), QFileInfo(file).path(), file);
    }
}

void WelcomePage::showExamples(const std::vector<Example>& examples) {
    m_examples->clear();
    for (const Example& example : examples) {
        m_examples->addLink(QString("%1 (%2)").arg(QString::fromStdString(example.name),
                                                   QString::fromUtf8(labelOf(example.language))),
                            QString::fromStdString(example.description),
                            QString::fromStdString(example.project));
    }
    m_examples->setEmptyText(tr("No device runs an example. Add a machine that has a GPU."));
    m_examples->setVisibleLinks(std::max(2, m_examples->count()));
}

void WelcomePage::showDevices(const Devices& devices) {
    QStringList lines;
    for (const Devices::Place& place : devices.places()) {
        for (const DeviceInfo& device : place.inventory.devices) {
            lines << QString("%1  ·  %2, %3")
                         .arg(Devices::titleOf(device), device.isCpu ? tr("CPU") : tr("GPU"),
                              QString::fromStdString(formatBytes(device.memoryBytes)));
        }
        const QString name =
            place.name.empty() ? tr("This machine") : QString::fromStdString(place.name);
        const QString state = place.isBeingAsked ? tr("looking…") : place.fault;
        if (!state.isEmpty()) lines << name + "  ·  " + state;
    }
    m_devices->setText(lines.empty() ? tr("None was found.") : lines.join('\n'));
    m_missing->setText(QString::fromStdString(join(devices.inventory().missing, "\n")));
}

}  // namespace hone
