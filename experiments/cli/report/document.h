// A report before it has a format. All its strings but `svg` are plain text.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "experiments/cli/escape_html.h"

namespace cli {

enum class Tone { plain, good, bad, unsure };

struct Cell {
  std::string text;
  std::string detail;  // in smaller print
  Tone tone = Tone::plain;
};

struct Heading {
  std::string text;
  int level = 2;
};

struct Paragraph {
  enum class Role { body, question, method, warning };

  std::string text;
  Role role = Role::body;
};

struct List {
  std::string caption;
  std::vector<std::string> items;
};

struct Grid {
  // An answer's rows are a subject, a finding and a verdict. The others are named by their first
  // cell, and an appendix is too long to be shown unasked.
  enum class Role { answer, numbers, words, appendix };

  Role role = Role::numbers;
  std::string caption;
  std::string detail;
  std::vector<std::string> headings;
  std::vector<std::vector<Cell>> rows;
};

struct Figure {
  std::string caption;
  std::string detail;
  std::string svg;
};

using Block = std::variant<Heading, Paragraph, List, Grid, Figure>;
using Document = std::vector<Block>;

inline void append(Document& document, const Document& more) {
  document.insert(document.end(), more.begin(), more.end());
}

// One page that needs no other file. Its title is the first heading.
std::string to_html(const Document& document);

// `link` gives the address of each figure's file, in turn.
std::string to_markdown(const Document& document,
                        const std::function<std::string(const Figure&)>& link);

// For a terminal, without the figures.
std::string to_text(const Document& document);

std::string escape_markdown(const std::string& text);

}  // namespace cli
