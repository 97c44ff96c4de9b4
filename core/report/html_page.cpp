#include "core/report/html_page.h"

#include <fmt/core.h>

#include <cereal/external/base64.hpp>
#include <nlohmann/json.hpp>

#include "core/base/parallel.h"

namespace hone {
namespace {

// The policy makes a browser refuse scripts and requests, should markup ever get through.
constexpr const char* pageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2126; background: #fff; max-width: 1200px;
  margin: 2em auto; padding: 0 16px; overflow-wrap: break-word }
h1 { margin: 0 }
h2 { margin: 1.6em 0 .6em; border-bottom: 1px solid #d5d9de }
h3 { margin: 1.4em 0 .4em }
p { margin: .4em 0; white-space: pre-wrap }
nav a { color: #2f78b7; margin-right: 1em; text-decoration: none }
.headline { font-size: 1.5em; font-weight: 600 }
.remark, th, footer { color: #5f666e }
.alarming { color: #b3261e }
.scrolls { overflow-x: auto; margin: .6em 0 }
table { border-collapse: collapse; font-size: 14px }
th, td { padding: 3px 14px 3px 0; text-align: left; vertical-align: top }
th { font-weight: 500 }
thead th { vertical-align: bottom }
.lined td, .lined th { border-bottom: 1px solid #e8eaed }
.facts { margin: .6em 0 }
.facts td { white-space: pre-wrap }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
pre { font-size: 13px; background: #f5f6f8; padding: 10px; overflow-x: auto; tab-size: 4 }
summary { cursor: pointer; margin: .4em 0 }
figure { display: inline-block; vertical-align: top; width: 600px; max-width: 100%; margin: .6em 0 }
figure.wide { width: 100% }
figcaption { font-weight: 600 }
img { width: 100% }
footer { margin-top: 3em; font-size: 13px }
</style>
)";

constexpr int halfWidth = 600;
constexpr int plotHeight = 360;

bool needsFullWidth(const Plot& plot) {
    constexpr std::array<std::string_view, 7> names{"parallel-axes", "timeline", "power",  "trace",
                                                    "waves",         "speed-up", "changes"};
    return std::ranges::count(names, plot.name) > 0;
}

/// SVG is the sharper, and the smaller until it has many shapes.
PictureFormat smallerFormat(const Picture& picture) {
    constexpr std::size_t mostShapes = 600;
    std::size_t shapes = 0;
    for (const Figure& figure : picture.figures) {
        for (const Series& series : figure.series)
            shapes += series.marks.size() + series.boxes.size() + series.segments.size();
    }
    return shapes > mostShapes ? PictureFormat::Png : PictureFormat::Svg;
}

std::string dataAddress(const std::string& file, PictureFormat format) {
    return fmt::format(
        "data:image/{};base64,{}", format == PictureFormat::Png ? "png" : "svg+xml",
        cereal::base64::encode(reinterpret_cast<const unsigned char*>(file.data()), file.size()));
}

std::string withValidUtf8(std::string text) {
    if (std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; })) return text;
    using nlohmann::json;
    return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

std::string cellHtml(const Sheet::Cell& cell) {
    std::string html = "<td";
    if (cell.number || cell.alarming) {
        html += fmt::format(" class=\"{}{}\"", cell.number ? "number" : "",
                            cell.alarming ? " alarming" : "");
    }
    if (!cell.tooltip.empty()) html += fmt::format(" title=\"{}\"", escapeHtml(cell.tooltip));
    return html + ">" + escapeHtml(cell.text) + "</td>";
}

}  // namespace

std::string escapeHtml(std::string_view text) {
    constexpr std::string_view special = "&<>\"'";
    constexpr std::array names{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    std::string html;
    for (const char byte : text) {
        const bool isControl = static_cast<unsigned char>(byte) < ' ' || byte == '\x7f';
        if (const std::size_t at = special.find(byte); at != std::string_view::npos) {
            html += names.at(at);
        } else if (isControl && byte != '\n' && byte != '\t' && byte != '\r') {
            html += "\uFFFD";
        } else {
            html += byte;
        }
    }
    return withValidUtf8(std::move(html));
}

Sheet::Cell figureCell(std::string text) {
    return {std::move(text), NAN};
}

HtmlPage::HtmlPage(std::string title, std::string subtitle)
    : m_title(std::move(title)), m_subtitle(std::move(subtitle)) {}

void HtmlPage::element(std::string_view tag, std::string_view style, std::string_view text) {
    if (text.empty()) return;
    m_body +=
        fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                    style.empty() ? "" : fmt::format(" class=\"{}\"", style), escapeHtml(text));
}

void HtmlPage::section(const std::string& heading) {
    m_body += fmt::format("<h2 id=\"s{}\">{}</h2>\n", m_sections.size(), escapeHtml(heading));
    m_sections.push_back(heading);
}

void HtmlPage::heading(std::string_view text) {
    element("h3", {}, text);
}

void HtmlPage::paragraph(std::string_view text) {
    element("p", {}, text);
}

void HtmlPage::headline(std::string_view text, bool alarming) {
    element("p", alarming ? "headline alarming" : "headline", text);
}

void HtmlPage::remark(std::string_view text) {
    element("p", "remark", text);
}

void HtmlPage::facts(const Facts& facts) {
    m_body += "<table class=\"facts\">\n";
    for (const auto& [name, value] : facts) {
        if (value.empty()) continue;
        m_body +=
            fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", escapeHtml(name), escapeHtml(value));
    }
    m_body += "</table>\n";
}

void HtmlPage::table(const Sheet& sheet) {
    if (sheet.lines.empty()) return;
    std::vector<std::size_t> columns;
    m_body += R"(<div class="scrolls"><table class="lined"><thead><tr>)";
    for (std::size_t at = 0; at < sheet.headings.size(); ++at) {
        const auto filled = std::ranges::find_if(
            sheet.lines, [at](const auto& line) { return !line.at(at).text.empty(); });
        if (filled == sheet.lines.end()) continue;
        columns.push_back(at);
        m_body += fmt::format("<th{}>{}</th>", (*filled)[at].number ? " class=\"number\"" : "",
                              escapeHtml(sheet.headings[at]));
    }
    m_body += "</tr></thead>\n";
    for (const std::vector<Sheet::Cell>& line : sheet.lines) {
        m_body += "<tr>";
        for (const std::size_t at : columns) m_body += cellHtml(line.at(at));
        m_body += "</tr>\n";
    }
    m_body += "</table></div>\n";
}

void HtmlPage::code(std::string_view text, std::size_t mostBytes) {
    element("pre", {}, text.substr(0, mostBytes));
    if (text.size() > mostBytes)
        remark(fmt::format("The database has {} more.", formatBytes(text.size() - mostBytes)));
}

void HtmlPage::folded(std::string_view summary, const std::function<void()>& fill) {
    m_body += "<details>";
    element("summary", {}, summary);
    fill();
    m_body += "</details>\n";
}

void HtmlPage::plots(std::span<const Shown> plots, const std::string& heading) {
    std::vector<Picture> pictures(plots.size());
    parallelFor(plots.size(), 1, [&](std::size_t at, std::size_t /*last*/) {
        const auto& [plot, choices] = plots[at];
        const PictureStyle style{.width = needsFullWidth(plot) ? 2 * halfWidth : halfWidth};
        pictures[at] = pictureOf(plot, {.choices = choices, .style = style, .height = plotHeight});
    });
    if (std::ranges::all_of(pictures, &Picture::empty)) return;
    if (!heading.empty()) section(heading);
    m_body += "<div>";
    for (const bool wide : {false, true}) {
        for (std::size_t at = 0; at < plots.size(); ++at) {
            const Plot& plot = plots[at].plot;
            if (needsFullWidth(plot) != wide || pictures[at].empty()) continue;
            pictures[at].style.format = smallerFormat(pictures[at]);
            m_pictures.push_back(std::move(pictures[at]));
            m_slots.push_back({m_body.size(), plot.title, wide});
        }
    }
    m_body += "</div>\n";
}

Report HtmlPage::finish() const {
    Report report;
    std::vector<std::string> files;
    try {
        files = drawPictures(m_pictures);
    } catch (const NoDrawingProgram& absent) {
        report.shortfall = fmt::format("the report has no plots: {}", absent.what());
    }
    std::string& html = report.html;
    html = fmt::format(
        "{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n<p class=\"remark\">{2}</p>\n<nav>",
        pageStart, escapeHtml(m_title), escapeHtml(m_subtitle));
    for (std::size_t at = 0; at < m_sections.size(); ++at)
        html += fmt::format("<a href=\"#s{}\">{}</a> ", at, escapeHtml(m_sections[at]));
    html += "</nav>\n";

    std::size_t copied = 0;
    for (std::size_t at = 0; at < m_slots.size(); ++at) {
        const auto& [offset, caption, wide] = m_slots[at];
        html.append(m_body, copied, offset - copied);
        copied = offset;
        if (files.empty()) {
            html += fmt::format("<p class=\"remark\">{}: not drawn, for want of hone-gui.</p>",
                                escapeHtml(caption));
            continue;
        }
        html += fmt::format(
            R"(<figure{0}><figcaption>{1}</figcaption><img alt="{1}" src="{2}"></figure>)",
            wide ? " class=\"wide\"" : "", escapeHtml(caption),
            dataAddress(files[at], m_pictures[at].style.format));
    }
    html.append(m_body, copied);
    html += "<footer>Made by Hone " HONE_VERSION "</footer>\n</body>\n</html>\n";
    return report;
}

}  // namespace hone
