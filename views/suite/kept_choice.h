#pragma once

#include <QComboBox>
#include <optional>

namespace hone {

/// A choice whose entries come and go. What the user has picked is chosen whenever it is there.
class KeptChoice : public QComboBox {
public:
    struct Entry {
        std::string key;
        QString text = QString::fromStdString(key);

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    explicit KeptChoice(const QString& name);

    /// Of entries with one key, the first counts. Without the user's pick, `suggested` is chosen,
    /// or else the first.
    void offer(const std::vector<Entry>& entries, const std::string& suggested = {});
    void forgetPick() { m_picked.reset(); }
    /// Its key; empty without entries.
    [[nodiscard]] std::string chosen() const { return currentData().toString().toStdString(); }

private:
    std::vector<Entry> m_entries;
    std::optional<QString> m_picked;
};

}  // namespace hone
