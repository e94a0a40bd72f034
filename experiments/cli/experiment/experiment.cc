#include "experiments/cli/experiment/experiment.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

namespace cli {

void require_known(const std::string& name, const Names& valid, const std::string& what, int line) {
  if (has(valid, name)) return;
  throw Mistake(line, absl::StrFormat("unknown %s \"%s\"; %s", what, name,
                                      valid.empty() ? "there is none"
                                                    : "choose from " + absl::StrJoin(valid, ", ")));
}

std::vector<View> Experiment::views() const {
  std::vector<View> all;
  for (const Section& section : sections) {
    for (const auto* views : {&section.figures, &section.answers, &section.tables}) {
      all.insert(all.end(), views->begin(), views->end());
    }
  }
  return all;
}

Names thread_counts(const Choice& choice, int cores) {
  Names counts;
  const auto add = [&](int count) {
    if (!has(counts, spell(count))) counts.push_back(spell(count));
  };
  for (const std::string& value : choice.values) {
    int count = cores;
    if (value == "to-cores") {
      for (int power = 1; power <= 2 || power < cores; power *= 2) add(power);
    } else if (value != "cores" &&
               !(absl::SimpleAtoi(value, &count) && count >= 1 && count <= most_threads)) {
      throw Mistake(choice.line,
                    absl::StrFormat(R"(threads is %s, but must be 1 to %d, "cores" or "to-cores")",
                                    value, most_threads));
    }
    add(count);
  }
  return counts;
}

}  // namespace cli
