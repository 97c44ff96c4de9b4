#include "views/common/link_list.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include "views/common/empty_state.h"
#include "views/common/plain_text.h"
#include "views/common/theme.h"

namespace hone {
namespace {

constexpr int noteRole = Qt::AccessibleDescriptionRole;
constexpr int targetRole = Qt::UserRole;
constexpr int linkPadding = 8;

int linkHeight(const QFontMetrics& letters) {
    return 2 * (letters.height() + linkPadding);
}

class LinkDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& /*index*/) const override {
        return {0, linkHeight(option.fontMetrics)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QPalette& palette = option.palette;
        if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus)) {
            painter->fillRect(option.rect,
                              blend(palette.base().color(), palette.highlight().color(), 0.45F));
        }
        const QRect room =
            option.rect.adjusted(linkPadding, linkPadding, -linkPadding, -linkPadding);
        const auto write = [&](int role, const QColor& colour, Qt::Alignment where) {
            painter->setPen(colour);
            painter->drawText(room, where.toInt(),
                              option.fontMetrics.elidedText(index.data(role).toString(),
                                                            option.textElideMode, room.width()));
        };
        write(Qt::DisplayRole, colourOf(Tone::Plain, palette), Qt::AlignTop);
        write(noteRole, palette.placeholderText().color(), Qt::AlignBottom);
    }
};

}  // namespace

LinkList::LinkList(const QString& name, QString emptyText) : m_emptyText(std::move(emptyText)) {
    setAccessibleName(name);
    setItemDelegate(new LinkDelegate(this));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::itemClicked, this, [this](const QListWidgetItem* link) {
        emit chosen(link->data(targetRole).toString());
    });
}

void LinkList::addLink(const QString& title, const QString& note, const QString& target) {
    auto* link = new QListWidgetItem(title, this);
    link->setData(noteRole, note);
    link->setData(targetRole, target);
    link->setToolTip(asTooltip(note));
}

void LinkList::setEmptyText(QString text) {
    m_emptyText = std::move(text);
    viewport()->update();
}

void LinkList::setVisibleLinks(int count) {
    setFixedHeight(count * linkHeight(fontMetrics()) + 2 * linkPadding);
}

void LinkList::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) paintEmptyState(*viewport(), m_emptyText);
}

void LinkList::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!enter || currentItem() == nullptr) return QListWidget::keyPressEvent(event);
    emit chosen(currentItem()->data(targetRole).toString());
}

}  // namespace hone
