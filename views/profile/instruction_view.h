#pragma once

#include <QWidget>

#include "core/analysis/profile_sheets.h"
#include "views/profile/shown_profile.h"

class QComboBox;
class QLabel;
class QTextBrowser;
class QToolButton;

namespace hone {

class CostTable;

/// Source beside assembly, each with its costs. Choosing in one goes to the other.
class InstructionView : public QWidget {
    Q_OBJECT

public:
    explicit InstructionView(ShownProfile& shown);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showStudy();
    void showFile();
    void showAssembly();
    void showLegend();
    void showFocus();
    void showRemarks();

    ShownProfile& m_shown;
    QComboBox* m_files;
    QToolButton* m_raw;
    QLabel* m_legend;
    CostTable* m_source;
    CostTable* m_assembly;
    QTextBrowser* m_remarks;
    /// The number of each line of the source table.
    std::vector<int> m_lineNumbers;
};

}  // namespace hone
