#pragma once

#include <list>
#include <memory>

#include <ftgc/cleanup.h>

namespace ftgc::detail {

// Pending on_death actions, oldest first. An action is in exactly one list until it is run or
// cancelled, which any thread may do at any time; one mutex guards all lists.
class ActionList {
 public:
  ActionList() = default;
  ActionList(const ActionList&) = delete;
  ActionList& operator=(const ActionList&) = delete;

  std::shared_ptr<Action> add(std::unique_ptr<Callable<>> callable);

  // Neither of these allocates.
  void take_from(ActionList& other) noexcept;
  void run_newest_first() noexcept;

  // False only if the list is empty for certain. It takes no lock.
  bool ever_used() const { return ever_used_; }

 private:
  friend struct Action;

  std::list<std::shared_ptr<Action>> actions_;
  Relaxed<bool> ever_used_;
};

// Runs every pending action of the process, newest first.
void run_pending_actions() noexcept;

}  // namespace ftgc::detail
