#pragma once

namespace ftgc::detail {

// Like Attached, but throws Stalled if a thread sits on the `gil` lock for `stall_timeout`.
class AttachedUnlessStalled {
 public:
  AttachedUnlessStalled();
  ~AttachedUnlessStalled();
  AttachedUnlessStalled(const AttachedUnlessStalled&) = delete;
  AttachedUnlessStalled& operator=(const AttachedUnlessStalled&) = delete;

 private:
  bool was_attached_;
};

// Does what other threads have asked of this one. Inside a release, where a traced container may
// be half changed, it neither stops nor runs queued deaths unless the caller has vouched for that.
enum class Vouched : bool { no, yes };
void poll(Vouched vouched) noexcept;

// Ends the program if this thread is inside a trace(), a policy or a trigger.
void refuse_inside_trace(const char* what) noexcept;

// Detaches for one of the engine's own waits. Unlike Detached, it does not vouch.
class Waiting {
 public:
  Waiting() noexcept;
  ~Waiting();
  Waiting(const Waiting&) = delete;
  Waiting& operator=(const Waiting&) = delete;

 private:
  bool was_attached_;
};

}  // namespace ftgc::detail
