#pragma once

#include <QListWidget>

namespace hone {

/// A flat list of things to open, each a title above a quiet note. A click or Enter chooses one.
class LinkList : public QListWidget {
    Q_OBJECT

public:
    LinkList(const QString& name, QString emptyText);

    void addLink(const QString& title, const QString& note, const QString& target);
    void setEmptyText(QString text);
    /// Fixes its height.
    void setVisibleLinks(int count);

signals:
    void chosen(const QString& target);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_emptyText;
};

}  // namespace hone
