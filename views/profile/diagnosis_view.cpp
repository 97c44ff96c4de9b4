#include "views/profile/diagnosis_view.h"

#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>
#include <nlohmann/json.hpp>

#include "core/analysis/baseline.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/profile/diagnosis.h"
#include "core/profile/profile_export.h"
#include "core/report/subject.h"
#include "views/common/file_choice.h"
#include "views/common/flush_column.h"
#include "views/common/plain_text.h"
#include "views/history/history_view.h"
#include "views/profile/rich_text.h"
#include "views/suite/kept_choice.h"

namespace hone {
namespace {

/// Writes a study as HTML.
class DiagnosisPage {
public:
    DiagnosisPage(const ProfileStudy& study, QPalette palette)
        : m_profile(study.profile()), m_baseline(study.baseline()), m_palette(std::move(palette)) {
        addOpening();
        if (m_baseline != nullptr) {
            addFindings(DiagnosisView::tr("Against the baseline"),
                        differences(m_profile, *m_baseline));
        }
        addFindings(DiagnosisView::tr("Diagnosis"), m_profile.findings);
        if (!m_profile.notes.empty()) addHeading(DiagnosisView::tr("Notes"));
        for (const std::string& note : m_profile.notes) addParagraph(asHtml(note));
        addFigures();
    }

    QString html;
    std::vector<SourcePlace> links;

private:
    [[nodiscard]] QString quiet(const QString& text) const {
        return inColour(text, m_palette.placeholderText().color());
    }

    void addHeading(const QString& text) {
        html += "<p style='margin-top:12px; margin-bottom:2px'><b>" + quiet(text) + "</b></p>";
    }

    void addParagraph(const QString& text) {
        html += "<p style='margin-top:2px; margin-bottom:5px'>" + text + "</p>";
    }

    void addOpening() {
        QStringList figures;
        for (const metric::Index index : {metric::Time, metric::Energy, metric::Power}) {
            const Metric& shown = builtinMetrics()[index];
            if (const auto found = m_profile.metrics.find(shown.name);
                found != m_profile.metrics.end())
                figures << asHtml(formatQuantity(found->second, shown.unit));
        }
        if (figures.empty()) figures << asHtml(m_profile.kernel);
        QStringList about{asHtml(m_profile.configuration), asHtml(m_profile.origin),
                          asHtml(m_profile.deviceName)};
        about.removeAll(QString());
        addParagraph("<big><b>" + figures.join(" &nbsp;·&nbsp; ") + "</b></big><br>" +
                     quiet(about.join("<br>")));
    }

    void addFindings(const QString& heading, const std::vector<Finding>& findings) {
        if (!findings.empty()) addHeading(heading);
        for (const Finding& finding : findings) {
            QString statement = asHtml(finding.statement);
            // The baseline's lines may be those of another text.
            if (finding.line &&
                std::ranges::count(m_profile.findings, finding.line, &Finding::line) > 0) {
                statement = asLink(links.size(), statement + " " + asHtml(shortName(*finding.line)),
                                   m_palette);
                links.push_back(*finding.line);
            }
            addParagraph(statement + "<br>" + quiet(asHtml(finding.evidence)));
        }
    }

    void addFigures() {
        addTable(DiagnosisView::tr("Figures"), &Profile::metrics, builtinMetrics());
        std::vector<Metric> counters;
        for (const auto& [name, value] : m_profile.counters) {
            counters.push_back(counterMetric(name));
            counters.back().name = name;
        }
        addTable(DiagnosisView::tr("Counters"), &Profile::counters, counters);
    }

    void addTable(const QString& heading, Counters Profile::*values,
                  const std::vector<Metric>& metrics) {
        const auto numberCell = [](const QString& text) {
            return "<td align=right style='white-space:nowrap; padding-left:8px'>" + text + "</td>";
        };
        QString lines;
        for (const Metric& metric : metrics) {
            const auto own = (m_profile.*values).find(metric.name);
            if (own == (m_profile.*values).end()) continue;
            // A counter's name is too long for one line, and has no blank to break at.
            const QString label = asHtml(metric.label).replace('_', "_&#8203;");
            lines += "<tr><td width=100%>" + label + "</td>" +
                     numberCell(asHtml(formatQuantity(own->second, metric.unit)));
            if (m_baseline != nullptr && (m_baseline->*values).contains(metric.name)) {
                const double before = (m_baseline->*values).at(metric.name);
                lines += numberCell(quiet(asHtml(formatQuantity(before, metric.unit))));
                if (before != 0 && before != own->second)
                    lines += numberCell(asHtml(formatChange(changeOf(own->second, before))));
            }
            lines += "</tr>";
        }
        if (lines.isEmpty()) return;
        addHeading(m_baseline != nullptr ? DiagnosisView::tr("%1, then the baseline's").arg(heading)
                                         : heading);
        html += "<table width=100% cellspacing=0 cellpadding=1>" + lines + "</table>";
    }

    const Profile& m_profile;
    const Profile* m_baseline;
    QPalette m_palette;
};

KeptChoice::Entry choiceOf(const Profile& profile) {
    const std::string about = profile.origin.empty()
                                  ? profile.configuration
                                  : std::filesystem::path(profile.origin).filename().string();
    return {std::to_string(profile.id),
            QString("%1: %2 (%3, %4)")
                .arg(QString::number(profile.id), QString::fromStdString(about),
                     QString::fromStdString(profile.kernel).left(40),
                     localStartOf({.started = profile.started}))};
}

}  // namespace

DiagnosisView::DiagnosisView(ShownProfile& shown)
    : m_shown(shown),
      m_profile(new KeptChoice(tr("Stored profile"))),
      m_baseline(new KeptChoice(tr("Baseline profile"))),
      m_export(new QAction(tr("Export…"), this)),
      m_text(makeLinkedText(tr("Diagnosis"))),
      m_exporting(shown.reporter()) {
    setWindowTitle(tr("Diagnosis"));
    m_text->setPlaceholderText(noProfileText);
    m_text->document()->setDocumentMargin(8);
    m_export->setToolTip(tr("Save this profile as JSON, or its instructions as CSV"));
    auto* exportButton = new QToolButton;
    exportButton->setDefaultAction(m_export);
    exportButton->setAutoRaise(true);
    auto* choices = new QGridLayout;
    choices->setContentsMargins(6, 3, 3, 3);
    choices->setSpacing(3);
    choices->setColumnStretch(1, 1);
    choices->addWidget(makePlainLabel(tr("Profile")), 0, 0);
    choices->addWidget(m_profile, 0, 1);
    choices->addWidget(exportButton, 0, 2);
    choices->addWidget(makePlainLabel(tr("Baseline")), 1, 0);
    choices->addWidget(m_baseline, 1, 1);
    for (KeptChoice* choice : {m_profile, m_baseline}) {
        choice->setMaximumWidth(QWIDGETSIZE_MAX);
        choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addLayout(choices);
    layout->addWidget(m_text, 1);

    connect(m_profile, &QComboBox::activated, this,
            [this] { m_shown.show(std::stoll(m_profile->chosen())); });
    connect(m_baseline, &QComboBox::activated, this,
            [this] { m_shown.compareWith(std::stoll(m_baseline->chosen())); });
    connect(m_export, &QAction::triggered, this, [this] {
        chooseFileToSave(this, tr("Export the Profile"),
                         {tr("Profile (*.json)"), tr("Instructions (*.csv)")},
                         std::bind_front(&DiagnosisView::exportTo, this));
    });
    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        m_shown.focusOnLine(m_links.at(link.toString().toUInt()));
        emit lineChosen();
    });
    connect(&shown, &ShownProfile::changed, this, [this] {
        offerProfiles();
        showText();
    });
    offerProfiles();
}

void DiagnosisView::exportTo(const std::filesystem::path& file) {
    if (!m_shown.study()) return;
    m_exporting.start(
        [file, study = m_shown.study()] {
            refuseDatabaseAsOutput(file);
            const Profile& profile = study->profile();
            const Profile* baseline = study->baseline();
            writeFile(file, lowerCase(file.extension().string()) == ".csv"
                                ? instructionCsv(profile.listing)
                                : jsonText(baseline != nullptr ? comparisonJson(*baseline, profile)
                                                               : toJson(profile),
                                           2) +
                                      "\n");
            return QString::fromStdString(file);
        },
        [this](const QString& written) { emit m_shown.done(tr("Wrote %1").arg(written)); });
}

void DiagnosisView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) showText();
    QWidget::changeEvent(event);
}

void DiagnosisView::offerProfiles() {
    std::vector<KeptChoice::Entry> entries;
    std::transform(m_shown.stored().rbegin(), m_shown.stored().rend(), std::back_inserter(entries),
                   choiceOf);
    const std::shared_ptr<const ProfileStudy>& study = m_shown.study();
    m_profile->forgetPick();
    m_profile->offer(entries, study ? std::to_string(study->profile().id) : "");
    entries.insert(entries.begin(), {"0", tr("None")});
    m_baseline->forgetPick();
    m_baseline->offer(entries, std::to_string(m_shown.baseline()));
    m_export->setEnabled(study != nullptr);
}

void DiagnosisView::showText() {
    if (!m_shown.study()) return m_text->clear();
    DiagnosisPage page(*m_shown.study(), palette());
    m_links = std::move(page.links);
    m_text->setHtml(page.html);
}

}  // namespace hone
