#include <absl/strings/str_cat.h>

#include <array>

#include "experiments/cli/report/document.h"
#include "style.h"

namespace cli {
namespace {

// In the order of their enumerations.
constexpr std::array tones = {"", "good", "bad", "unsure"};
constexpr std::array paragraph_roles = {"", "question", "method", "warning"};
constexpr std::array grid_roles = {"answer", "numbers", "words", "appendix"};

std::string element(const std::string& name, const std::string& html,
                    const std::string& style = "") {
  return absl::StrCat("<", name, style.empty() ? "" : " class=\"" + style + "\"", ">", html, "</",
                      name, ">");
}

std::string with_detail(const std::string& text, const std::string& detail) {
  return escape_html(text) + (detail.empty() ? "" : " " + element("small", escape_html(detail)));
}

std::string captioned(const std::string& caption, const std::string& html, const char* style = "") {
  return element("figure", (caption.empty() ? "" : element("figcaption", caption)) + html, style);
}

struct Writer {
  std::string operator()(const Heading& heading) {
    const std::string text = escape_html(heading.text);
    if (heading.level == 1) return element("h1", title = text);
    absl::StrAppend(&contents, "<li><a href=\"#s", ++sections, "\">", text, "</a></li>");
    return absl::StrCat("<h2 id=\"s", sections, "\">", text, "</h2>");
  }

  std::string operator()(const Paragraph& paragraph) const {
    return element("p", escape_html(paragraph.text),
                   paragraph_roles[static_cast<std::size_t>(paragraph.role)]);
  }

  std::string operator()(const List& list) const {
    std::string items;
    for (const std::string& item : list.items) items += element("li", escape_html(item));
    return captioned(escape_html(list.caption), element("ul", items));
  }

  std::string operator()(const Grid& grid) const {
    std::string rows;
    for (const std::string& heading : grid.headings) rows += element("th", escape_html(heading));
    if (!rows.empty()) rows = element("tr", rows);
    for (const std::vector<Cell>& row : grid.rows) {
      std::string cells;
      for (const Cell& cell : row) {
        cells += element("td", with_detail(cell.text, cell.detail),
                         tones[static_cast<std::size_t>(cell.tone)]);
      }
      rows += '\n' + element("tr", cells);
    }
    const std::string caption = with_detail(grid.caption, grid.detail);
    const std::string table = element("table", rows);
    const char* const role = grid_roles[static_cast<std::size_t>(grid.role)];
    if (grid.role != Grid::Role::appendix) return captioned(caption, table, role);
    return element("details", element("summary", caption) + captioned("", table, role));
  }

  std::string operator()(const Figure& figure) const {
    return captioned(with_detail(figure.caption, figure.detail), figure.svg);
  }

  std::string title;
  std::string contents;
  int sections = 0;
};

}  // namespace

std::string to_html(const Document& document) {
  Writer writer;
  std::string before_contents;
  std::string after_contents;
  for (const Block& block : document) {
    const std::string html = std::visit(writer, block) + '\n';
    (writer.sections == 0 ? before_contents : after_contents) += html;
  }
  return absl::StrCat(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
      element("title", writer.title), "\n", element("style", style_sheet), "\n<main>\n",
      before_contents, writer.sections > 2 ? element("nav", element("ol", writer.contents)) : "",
      after_contents, "</main>\n</html>\n");
}

}  // namespace cli
