#include "experiments/cli/lab/page.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>

#include "experiments/cli/escape_html.h"
#include "experiments/cli/lab/drawing.h"
#include "experiments/cli/lab/limits.h"
#include "page_template.h"

namespace cli::lab {
namespace {

std::string section(const Frame& frame, const Layout& layout) {
  std::string output;
  for (const std::string& line : frame.output) output += escape_html(line) + "\n";
  return absl::StrFormat(
      "<section data-line=\"%d\" "
      "data-phase=\"%s\"><h2>%s</h2><p>%s</p><figure>%s</figure><pre>%s</pre></section>\n",
      frame.line, frame.phase, escape_html(frame.title), frame.caption, draw(frame.picture, layout),
      output);
}

}  // namespace

void Page::add(const Step& step) {
  std::size_t edges = 0;
  for (const auto& [id, figure] : step.after.figures) edges += figure.arrows.size();
  if (++steps_ > most_page_steps || step.after.figures.size() > most_page_objects ||
      edges > most_page_edges) {
    throw Mistake(
        absl::StrFormat("a page may have at most %d steps, with %d objects and %d edges at once",
                        most_page_steps, most_page_objects, most_page_edges),
        step.line);
  }
  for (Frame& frame : frames_of(last_, step)) frames_.push_back(std::move(frame));
  last_ = step.after;
}

std::string Page::html(const std::string& title, const std::vector<std::string>& source) const {
  std::string lines;
  for (const std::string& line : source) {
    const bool comment = absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "#");
    absl::StrAppend(&lines, comment ? "<li class=\"comment\">" : "<li>", escape_html(line),
                    "</li>\n");
  }
  const Layout layout = lay_out(frames_);
  std::string sections;
  for (const Frame& frame : frames_) sections += section(frame, layout);
  if (frames_.empty()) sections = section({.title = "The scene has no statement."}, layout);
  // In one pass, so a scene's own text is never taken for a blank.
  return absl::StrReplaceAll(
      page_template,
      {{"{{title}}", escape_html(title)}, {"{{source}}", lines}, {"{{frames}}", sections}});
}

}  // namespace cli::lab
