// The measures that mean the same for every workload.
#pragma once

#include "experiments/cli/experiment/axes.h"

namespace cli {

struct Measure {
  enum class Rule { as_reported, per_microsecond, in_mebibytes, percent_above_none };

  std::string name;
  std::string title;
  Rule rule = Rule::as_reported;
  std::string figure = name;  // the worker's figure that the rule starts from

  bool more_is_better() const { return rule == Rule::per_microsecond || name.starts_with("mmu_"); }
};

// The names of the common measures, and then the others among `figures`.
Names measures_with(const Names& figures);

// Any other name is taken as a workload's own figure.
Measure measure_named(const std::string& name);

}  // namespace cli
