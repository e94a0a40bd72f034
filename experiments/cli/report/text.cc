#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "experiments/cli/report/document.h"
#include "experiments/cli/table.h"

namespace cli {
namespace {

constexpr std::size_t line_width = 100;

std::string wrapped(const std::string& text, const std::string& indent = "") {
  std::string lines;
  std::size_t width = 0;
  for (const absl::string_view piece :
       absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
    const std::string word(piece);
    if (width > 0 && width + 1 + width_of(word) > line_width) {
      lines += '\n' + indent;
      width = indent.size();
    } else if (width > 0) {
      lines += ' ';
      ++width;
    }
    lines += word;
    width += width_of(word);
  }
  return lines + '\n';
}

// A terminal has no room for a range in each cell of a table, but it has for a ratio.
std::string cell_text(const Cell& cell, Grid::Role role) {
  if (cell.detail.empty()) return cell.text;
  if (role == Grid::Role::answer) return cell.text + " (" + cell.detail + ")";
  const std::size_t times = cell.detail.find("×");
  return times == std::string::npos ? cell.text
                                    : cell.text + " (" + cell.detail.substr(0, times) + "×)";
}

struct Writer {
  std::string operator()(const Heading& heading) const {
    const std::size_t width = std::min(width_of(heading.text), line_width);
    return wrapped(heading.text) + std::string(width, heading.level == 1 ? '=' : '-') + '\n';
  }

  std::string operator()(const Paragraph& paragraph) const {
    return paragraph.role == Paragraph::Role::method ? "" : wrapped(paragraph.text);
  }

  std::string operator()(const List& list) const {
    std::string text = wrapped(list.caption);
    for (const std::string& item : list.items) text += wrapped("- " + item, "  ");
    return text;
  }

  std::string operator()(const Grid& grid) const {
    Table table;
    if (!grid.headings.empty()) table.push_back(grid.headings);
    for (const std::vector<Cell>& row : grid.rows) {
      std::vector<std::string>& texts = table.emplace_back();
      for (const Cell& cell : row) texts.push_back(cell_text(cell, grid.role));
    }
    if (table.empty()) return "";
    const bool is_words = grid.role == Grid::Role::answer || grid.role == Grid::Role::words;
    const std::string caption =
        grid.caption + (grid.detail.empty() ? "" : " [" + grid.detail + "]");
    return (caption.empty() ? "" : wrapped(caption)) +
           render(table, is_words ? table[0].size() : 1);
  }

  std::string operator()(const Figure&) const { return ""; }
};

}  // namespace

std::string to_text(const Document& document) {
  std::string text;
  for (const Block& block : document) {
    const std::string part = std::visit(Writer{}, block);
    if (!part.empty()) absl::StrAppend(&text, text.empty() ? "" : "\n", part);
  }
  // A result may come from a stranger, and must not steer the terminal.
  std::ranges::replace_if(
      text, [](unsigned char c) { return c != '\n' && absl::ascii_iscntrl(c); }, ' ');
  return text;
}

}  // namespace cli
