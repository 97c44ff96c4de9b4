#include "views/suite/kept_choice.h"

namespace hone {

KeptChoice::KeptChoice(const QString& name) {
    setAccessibleName(name);
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(18 * fontMetrics().height());
    connect(this, &QComboBox::activated, this, [this] { m_picked = currentData().toString(); });
}

void KeptChoice::offer(const std::vector<Entry>& entries, const std::string& suggested) {
    // Filling it again would take an open list from under the user's hand.
    if (std::exchange(m_entries, entries) != entries) {
        clear();
        for (const auto& [key, text] : entries) {
            if (findData(QString::fromStdString(key)) < 0)
                addItem(text, QString::fromStdString(key));
        }
    }
    const int picked = m_picked ? findData(*m_picked) : -1;
    setCurrentIndex(picked >= 0 ? picked
                                : std::max(0, findData(QString::fromStdString(suggested))));
    setEnabled(count() > 1);
}

}  // namespace hone
