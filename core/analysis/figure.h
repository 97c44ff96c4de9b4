#pragma once

#include <functional>

#include "core/analysis/column.h"
#include "core/analysis/dataset.h"

namespace hone {

/// The stretch of an axis that is in view.
struct Scale {
    double low = 0;
    double high = 1;
    bool logarithmic = false;

    [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
    /// 0 at `low` and 1 at `high`.
    [[nodiscard]] double fraction(double value) const;
    [[nodiscard]] double valueAt(double fraction) const;
    /// Which of so many equal parts holds a value that is in view.
    [[nodiscard]] int partOf(double value, int parts) const;
};

/// The least and the greatest of some values, leaving out what is not finite.
class Extent {
public:
    explicit Extent(std::span<const double> values = {}) { add(values); }

    void add(double value);
    void add(std::span<const double> values);
    [[nodiscard]] bool empty() const { return m_low > m_high; }
    /// Shows them all with a margin; logarithmic if that is allowed and they vary widely.
    [[nodiscard]] Scale scale(bool allowLogarithmic) const;

private:
    double m_low = INFINITY;
    double m_high = -INFINITY;
};

/// A rectangle in a plot's own coordinates.
struct Region {
    Scale x;
    Scale y;

    [[nodiscard]] bool contains(double atX, double atY) const {
        return x.contains(atX) && y.contains(atY);
    }
};

struct Axis {
    std::string label;
    std::string unit;
    /// Ticks only at whole numbers.
    bool whole = false;
    bool allowLogarithmic = false;
    /// Names for the positions 0, 1, 2 and so on, shown in place of numbers.
    std::vector<std::string> categories;
    bool hidden = false;
    /// Ticks that read 0 and ∞, with none beyond them.
    std::optional<Rims> rims;
};

Axis axisOf(const Column& column);
/// Shows that many categories.
Scale categoryScale(std::size_t count);

/// What a mark means. The theme gives each its colour.
enum class Tone : std::uint8_t {
    Plain,
    Best,
    Selected,
    Failed,
    Baseline,
    Muted,
    Second,
    Third,
    Fourth,
    Fifth
};

struct Mark {
    double x = 0;
    double y = 0;
    /// The result that it stands for, if any.
    std::optional<Row> row;
};

/// Points that are too many to draw one by one, counted in a grid. Its first line is the lowest.
struct Density {
    Region region;
    int columns = 0;
    int lines = 0;
    std::vector<std::uint32_t> counts;
    /// For each cell that is not empty, one of its results.
    std::vector<Row> examples;

    /// A position in `counts`; nothing outside the region.
    [[nodiscard]] std::optional<std::size_t> cellAt(double x, double y) const;
};

/// A bar or a cell. A click on it brushes its area.
struct Box {
    Region area;
    std::string tooltip;
    /// Written inside, if it fits.
    std::string text;
    /// A place on the colour ramp, from 0 for the best to 1, instead of the series' tone.
    std::optional<float> shade;
};

struct Segment {
    Mark from;
    Mark to;
    float opacity = 1;
};

/// Text beside a point.
struct Label {
    Mark at;
    std::string text;
};

struct Series {
    enum class Shape : std::uint8_t {
        Dots,
        /// Each mark's y holds until the next mark's x.
        Steps,
        Line,
        /// For a series of boxes.
        Area,
    };

    /// For the legend and for CSV; a series without one is in neither.
    std::string name;
    Shape shape = Shape::Dots;
    Tone tone = Tone::Plain;
    std::vector<Mark> marks;
    /// Drawn below the marks.
    std::optional<Density> density;
    std::vector<Box> boxes;
    std::vector<Segment> segments;
    std::vector<Label> labels;
    /// None, or one for each mark: for marks that stand for no row.
    std::vector<std::string> tooltips;
};

/// The baseline looks the same in every plot. Its marks name no rows, being of another table.
inline Series baselineSeries(Series::Shape shape, std::vector<Mark> marks = {}) {
    return {"Baseline", shape, Tone::Baseline, std::move(marks)};
}

/// What a plot is being made for.
struct Viewport {
    /// Of the plotting area, in pixels.
    int width = 800;
    int height = 500;
    /// Where the user has zoomed to; nothing to show it all.
    std::optional<Region> zoom;
    /// Every point as a mark, however many: for export.
    bool exact = false;
};

/// A cell of a figure's sheet. Text and numbers convert to it.
struct Field {
    Field(std::string_view text);
    Field(const std::string& text) : Field(std::string_view(text)) {}
    Field(const char* text) : Field(std::string_view(text)) {}
    Field(double number);
    Field(std::size_t count) : csv(std::to_string(count)) {}
    explicit Field(const Value& value);

    std::string csv;
};

/// A plot as data: all that a view needs to draw it, answer the mouse and export it.
struct Figure {
    Axis x;
    Axis y;
    Region region;
    /// From the back to the front.
    std::vector<Series> series;
    /// Shown in place of a figure without series: why it is empty, and what to do.
    std::string emptyText;
    /// The table that the marks' rows are in.
    ResultTable table;
    /// The results in a part of the plot; may be unset. Safe to call on any thread.
    std::function<RowSet(const Region&)> brush;
    /// The numbers behind a figure that marks don't describe: headings, then lines.
    std::vector<std::vector<Field>> sheet;
    /// What the shades of boxes mean, at 0 and at 1.
    std::optional<std::pair<std::string, std::string>> ramp;
};

/// Puts the baseline's device in the legend, where it is not the run's own.
void nameBaseline(Figure& figure, const Dataset& data);

/// An empty figure that says why no result counts.
Figure figureOfNothing(const Dataset& data);

/// "Time (ms)"
std::string headingOf(const Axis& axis);

/// Makes one kind of figure. It runs on a background thread, so it holds only values.
using FigureMaker = std::function<Figure(const Dataset&, const Viewport&)>;

/// The sheet, or else a line for each mark: its series, its coordinates and its result's number.
std::string toCsv(const Figure& figure);

}  // namespace hone
