#pragma once

#include <ftgc/policy/pause.h>
#include <ftgc/policy/trigger.h>

namespace ftgc {

// Says what an automatic collection examines. It is also the trigger named `policy`.
class Policy : public Trigger {
 public:
  // If it throws, the whole heap is examined.
  virtual void plan(Pause& pause) = 0;

  // The default keeps the work of all collections linear in what the program allocates, and the
  // garbage below a share of what is live.
  Decision check(const Usage& usage) override {
    return usage.has_grown(usage.baseline_bytes) ? Decision{"growth"} : Decision{};
  }

  // True in the middle of work that takes several pauses. Its `check` then counts even if it is not
  // among the triggers, and notify_idle() carries the work on.
  virtual bool unfinished() const { return false; }

  // Just before `finished`, if the plan asked: the set's objects that had references from outside.
  virtual void found_roots(ObjectIds /*roots*/) {}
};

}  // namespace ftgc
