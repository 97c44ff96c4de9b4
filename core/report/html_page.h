#pragma once

#include "core/analysis/suite_sheets.h"
#include "core/report/plots.h"
#include "core/report/report.h"

namespace hone {

/// Valid UTF-8 that reads as `text` in an element or a quoted attribute.
std::string escapeHtml(std::string_view text);

/// Builds a page that needs no other file and no script. Every argument is text, never markup.
class HtmlPage {
public:
    /// A fact without a value is left out.
    using Facts = std::vector<std::pair<std::string, std::string>>;

    HtmlPage(std::string title, std::string subtitle);

    /// It is listed at the top.
    void section(const std::string& heading);
    void heading(std::string_view text);
    /// Nothing for an empty text, like the two below.
    void paragraph(std::string_view text);
    /// Large, for the one thing that a reader wants first.
    void headline(std::string_view text, bool alarming = false);
    void remark(std::string_view text);
    void facts(const Facts& facts);
    /// Leaves out the columns that are empty throughout.
    void table(const Sheet& sheet);
    /// Keeps the lines. What is past `mostBytes` is left out, with a remark.
    void code(std::string_view text, std::size_t mostBytes);
    /// What `fill` adds is hidden until `summary` is clicked.
    void folded(std::string_view summary, const std::function<void()>& fill);

    struct Shown {
        Plot plot;
        /// As in PlotRequest.
        std::map<std::string, std::string> choices;
    };
    /// Leaves out those that are empty. With a `heading`, they are a section if any is left.
    void plots(std::span<const Shown> plots, const std::string& heading = {});

    /// Draws the plots.
    [[nodiscard]] Report finish() const;

private:
    /// Where a picture goes in the body.
    struct Slot {
        std::size_t offset;
        std::string caption;
        bool wide;
    };

    void element(std::string_view tag, std::string_view style, std::string_view text);

    std::string m_title;
    std::string m_subtitle;
    std::vector<std::string> m_sections;
    std::string m_body;
    std::vector<Picture> m_pictures;
    std::vector<Slot> m_slots;
};

/// One that lines up with the numbers above it.
Sheet::Cell figureCell(std::string text);

}  // namespace hone
