#pragma once

#include <QWidget>

#include "views/profile/shown_profile.h"

class QTextBrowser;

namespace hone {

class KeptChoice;

/// Chooses a stored profile and a baseline, and shows the figures, findings, counters and notes.
class DiagnosisView : public QWidget {
    Q_OBJECT

public:
    explicit DiagnosisView(ShownProfile& shown);

    /// The instructions as CSV for a name that ends so, and else JSON.
    void exportTo(const std::filesystem::path& file);

signals:
    /// A click on a finding has chosen its line.
    void lineChosen();

protected:
    void changeEvent(QEvent* event) override;

private:
    void offerProfiles();
    void showText();

    ShownProfile& m_shown;
    KeptChoice* m_profile;
    KeptChoice* m_baseline;
    QAction* m_export;
    QTextBrowser* m_text;
    /// Where the text's links lead.
    std::vector<SourcePlace> m_links;
    BackgroundJob m_exporting;
};

}  // namespace hone
