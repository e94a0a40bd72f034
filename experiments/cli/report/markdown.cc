#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "experiments/cli/report/document.h"

namespace cli {
namespace {

std::string caption_line(const std::string& caption, const std::string& detail) {
  if (caption.empty()) return "";
  return absl::StrCat("**", escape_markdown(caption), "**",
                      detail.empty() ? "" : " <sub>" + escape_markdown(detail) + "</sub>", "\n\n");
}

std::string cell_text(const Cell& cell) {
  const char* const emphasis = cell.tone == Tone::bad ? "**" : "";
  return absl::StrCat(
      emphasis, escape_markdown(cell.text), emphasis,
      cell.detail.empty() ? "" : " <sub>" + escape_markdown(cell.detail) + "</sub>");
}

std::string answer_lines(const Grid& grid) {
  std::string text;
  for (const std::vector<Cell>& row : grid.rows) {
    absl::StrAppend(&text, "- ", cell_text(row[0]), row[0].text.empty() ? "" : ": ",
                    cell_text(row[1]), row[2].text.empty() ? "" : " — ", cell_text(row[2]), "\n");
  }
  return text;
}

std::string table_lines(const Grid& grid) {
  std::string text = "|";
  std::string rule = "|";
  for (std::size_t i = 0; i < grid.rows[0].size(); ++i) {
    absl::StrAppend(&text, " ", grid.headings.empty() ? "" : escape_markdown(grid.headings[i]),
                    " |");
    rule += i == 0 || grid.role == Grid::Role::words ? "---|" : "--:|";
  }
  absl::StrAppend(&text, "\n", rule, "\n");
  for (const std::vector<Cell>& row : grid.rows) {
    for (const Cell& cell : row) absl::StrAppend(&text, "| ", cell_text(cell), " ");
    text += "|\n";
  }
  return text;
}

struct Writer {
  std::string operator()(const Heading& heading) const {
    return absl::StrCat(std::string(static_cast<std::size_t>(heading.level), '#'), " ",
                        escape_markdown(heading.text), "\n");
  }

  std::string operator()(const Paragraph& paragraph) const {
    const char* start = paragraph.role == Paragraph::Role::warning ? "> " : "";
    if (paragraph.role == Paragraph::Role::method) start = "*Method.* ";
    return start + escape_markdown(paragraph.text) + '\n';
  }

  std::string operator()(const List& list) const {
    std::string text = caption_line(list.caption, "");
    for (const std::string& item : list.items)
      absl::StrAppend(&text, "- ", escape_markdown(item), "\n");
    return text;
  }

  std::string operator()(const Grid& grid) const {
    if (grid.rows.empty()) return "";
    return caption_line(grid.caption, grid.detail) +
           (grid.role == Grid::Role::answer ? answer_lines(grid) : table_lines(grid));
  }

  std::string operator()(const Figure& figure) const {
    return absl::StrCat(caption_line(figure.caption, figure.detail), "![",
                        escape_markdown(figure.caption), "](", link(figure), ")\n");
  }

  const std::function<std::string(const Figure&)>& link;
};

}  // namespace

std::string escape_markdown(const std::string& text) {
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    const bool within_word =
        i > 0 && absl::ascii_isalnum(byte(i - 1)) && absl::ascii_isalnum(byte(i + 1));
    if (absl::StrContains("\\`*[]<>|&~$#", text[i]) || (text[i] == '_' && !within_word))
      safe += '\\';
    safe += absl::ascii_iscntrl(byte(i)) ? ' ' : text[i];
  }
  return safe;
}

std::string to_markdown(const Document& document,
                        const std::function<std::string(const Figure&)>& link) {
  return absl::StrJoin(document, "\n", [&](std::string* text, const Block& block) {
    *text += std::visit(Writer{link}, block);
  });
}

}  // namespace cli
