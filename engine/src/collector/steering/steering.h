#pragma once

#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <absl/functional/function_ref.h>
#include <ftgc/options.h>
#include <ftgc/policy.h>

#include "base/forever.h"
#include "collector/steering/catalog.h"
#include "collector/steering/pause_view.h"

namespace ftgc::detail {

struct Events {
  bool idle = false;
  bool request = false;
};

// The policy and triggers in force, and every call to them. Its lock is held across those calls,
// where the heap is forbidden, so its holder never waits for a pause or for the `gil` lock.
class Steering {
 public:
  // Sets the policy and the triggers that `changes` has. If it throws, neither changes. The other
  // two are those options as the user spelled them.
  void choose(const Options& changes, const std::string& policy_option,
              const std::string& trigger_option);
  void describe(Options& options);
  void with_policy(absl::FunctionRef<void(Policy&)> use);

  // The first cause that any trigger gives, for an event if possible; and the soonest that any
  // wants to be asked again.
  Decision decide(const Usage& usage, Events events) noexcept;
  Decision decide_at_exit() noexcept;

  // From the collecting thread; the first in the pause.
  Plan plan(Label cause, Selection& selection, Recorder& recorder) noexcept;
  void finished(const Collection& collection, ObjectIds roots) noexcept;

 private:
  // These two need the lock.
  Trigger& resolve(const Named<Trigger>& trigger) const;
  bool policy_is_a_trigger() const;

  // Each returns false if the call threw. The exception waits until user code may run.
  bool consult(absl::FunctionRef<void()> call) noexcept;
  bool attempt(absl::FunctionRef<void()> call) noexcept;  // inside a `consult`
  void report_exception() noexcept;

  std::mutex mutex_;
  std::string policy_text_;
  std::string trigger_text_;
  Named<Policy> policy_;
  std::vector<Named<Trigger>> triggers_;
  std::exception_ptr thrown_;
};

inline Steering& steering() { return forever<Steering>(); }

}  // namespace ftgc::detail
