#include "views/suite/name_chooser.h"

#include <QHeaderView>

namespace hone {
namespace {

constexpr int onlyColumn = 1;
constexpr int skipColumn = 2;
/// The name that a selection knows it by.
constexpr int fullNameRole = Qt::UserRole;
/// A position in listsOfNames.
constexpr int listRole = Qt::UserRole + 1;
/// In the order of the tree's branches.
constexpr std::array listsOfNames{&SuiteNames::kernels, &SuiteNames::features,
                                  &SuiteNames::variants};

}  // namespace

NameChooser::NameChooser() {
    setAccessibleName(tr("What to run"));
    setHeaderLabels({tr("Name"), tr("Only"), tr("Skip")});
    headerItem()->setToolTip(
        onlyColumn,
        tr("With no kernel, group or feature ticked, all kernels run.\nLikewise for variants."));
    setUniformRowHeights(true);
    setIndentation(fontMetrics().height());
    header()->setStretchLastSection(false);
    header()->resizeSections(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item, int column) {
        if (item->checkState(column) == Qt::Checked)
            item->setCheckState(onlyColumn + skipColumn - column, Qt::Unchecked);
        emit choiceChanged();
    });
}

void NameChooser::offer(std::span<const SuiteKernel> kernels) {
    const std::array before{std::pair(onlyColumn, included()), std::pair(skipColumn, excluded())};
    const QSignalBlocker quiet(this);
    clear();
    for (const QString& title : {tr("Kernels"), tr("Features"), tr("Variants")}) {
        (new QTreeWidgetItem(this, {title}))->setExpanded(true);
    }
    const auto entry = [&](int list, QTreeWidgetItem* parent, const std::string& text,
                           const std::string& name) {
        if (text.empty()) return parent;
        for (int at = 0; at < parent->childCount(); ++at) {
            if (parent->child(at)->data(0, fullNameRole) == QString::fromStdString(name))
                return parent->child(at);
        }
        auto* item = new QTreeWidgetItem(parent, {QString::fromStdString(text)});
        item->setData(0, fullNameRole, QString::fromStdString(name));
        item->setData(0, listRole, list);
        for (const auto& [column, names] : before) {
            const bool wasTicked = std::ranges::count(names.*listsOfNames.at(list), name) > 0;
            item->setCheckState(column, wasTicked ? Qt::Checked : Qt::Unchecked);
            if (wasTicked) parent->setExpanded(true);
        }
        return item;
    };
    for (const SuiteKernel& kernel : kernels) {
        entry(0, entry(0, topLevelItem(0), kernel.group, kernel.group), kernel.name,
              kernel.fullName);
        for (const std::string& feature : kernel.features)
            entry(1, topLevelItem(1), feature, feature);
        for (const std::string& variant : kernel.variants)
            entry(2, topLevelItem(2), variant, variant);
    }
    for (int branch = 0; branch < topLevelItemCount(); ++branch)
        topLevelItem(branch)->setHidden(topLevelItem(branch)->childCount() == 0);
}

SuiteNames NameChooser::included() const {
    return ticked(onlyColumn);
}

SuiteNames NameChooser::excluded() const {
    return ticked(skipColumn);
}

SuiteNames NameChooser::ticked(int column) const {
    SuiteNames names;
    for (const QTreeWidgetItem* item : findItems({}, Qt::MatchContains | Qt::MatchRecursive)) {
        if (item->checkState(column) != Qt::Checked) continue;
        (names.*listsOfNames.at(item->data(0, listRole).toInt()))
            .push_back(item->data(0, fullNameRole).toString().toStdString());
    }
    return names;
}

}  // namespace hone
