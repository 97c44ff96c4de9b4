#pragma once

#include <QLabel>

namespace hone {

/// Says what is wrong, in the colour of failures. It takes no room while nothing is.
class ProblemLabel : public QLabel {
public:
    ProblemLabel();

    /// Empty for none.
    void setProblem(const QString& cause);

protected:
    void paintEvent(QPaintEvent* event) override;
};

}  // namespace hone
