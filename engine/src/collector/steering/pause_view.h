#pragma once

#include <optional>
#include <string_view>

#include <ftgc/policy.h>

#include "base/settings.h"
#include "collector/recorder.h"
#include "collector/selection.h"

namespace ftgc::detail {

// What a policy asked for besides its set.
struct Plan {
  std::string_view policy;
  std::optional<Clock::duration> teardown_slice;
  bool reports_roots = false;
};

// In a pause: calls the policy's `plan`, and carries out what it says. Passes on what it throws.
void let_policy_plan(Policy& policy, Label cause, Selection& selection, Recorder& recorder,
                     Plan& plan);

}  // namespace ftgc::detail
