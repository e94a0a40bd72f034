#include "experiments/cli/report/gnuplot.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <system_error>

#include "experiments/cli/process.h"
#include "experiments/cli/report/document.h"

namespace cli {
namespace {

std::string stand_in(std::size_t index) { return absl::StrCat("TEXT", index, "END"); }

std::string run_gnuplot(const std::string& script) {
  try {
    // The user's own settings would change the figure.
    const Outcome outcome = run_process({"gnuplot", "--default-settings"}, std::chrono::minutes(1),
                                        {.input = script, .capture_errors = true});
    const std::size_t start = outcome.output.find("<svg");
    if (outcome.succeeded() && start != std::string::npos) return outcome.output.substr(start);
    throw GnuplotFailed("gnuplot failed: " + outcome.errors);
  } catch (const std::system_error& error) {
    throw GnuplotFailed(error.what());
  }
}

// Leaves out the indentation, the empty groups, and the titles that a browser would show as tips.
std::string tidied(const std::string& svg) {
  std::vector<std::string> lines;
  for (absl::string_view line : absl::StrSplit(svg, '\n', absl::SkipWhitespace())) {
    std::string kept(absl::StripAsciiWhitespace(line));
    if (const std::size_t title = kept.find("<title>"); title != kept.npos) kept.erase(title);
    if (kept == "</g>" && lines.back().starts_with("<g ") && lines.back().rfind('<') == 0) {
      lines.pop_back();
    } else if (!kept.empty()) {
      lines.push_back(kept);
    }
  }
  std::string text;
  for (const std::string& line : lines) absl::StrAppend(&text, line, "\n");
  return text;
}

}  // namespace

std::string Gnuplot::text(const std::string& words) {
  texts_.push_back(words);
  return "'" + stand_in(texts_.size() - 1) + "'";
}

std::string Gnuplot::at(double x, double y) const {
  return absl::StrFormat("screen %f, %f", x / width_, 1 - y / height_);
}

void Gnuplot::set_frame(double left, double top, double right, double bottom) {
  line("set lmargin at screen %f; set rmargin at screen %f", left / width_, right / width_);
  line("set tmargin at screen %f; set bmargin at screen %f", 1 - top / height_,
       1 - bottom / height_);
}

std::string Gnuplot::draw() const {
  const std::string svg = run_gnuplot(absl::StrFormat(
      "set terminal svg size %.0f,%.0f noenhanced font 'sans-serif,12' background 'white'\n"
      "set multiplot\n%sunset multiplot\n",
      width_, height_, script_));
  std::vector<std::pair<std::string, std::string>> replacements;
  replacements.reserve(texts_.size());
  for (const std::string& words : texts_) {
    replacements.emplace_back(stand_in(replacements.size()), escape_html(words));
  }
  return absl::StrReplaceAll(tidied(svg), replacements);
}

}  // namespace cli
