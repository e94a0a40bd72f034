#include "lifetime/actions.h"

#include <cstdint>
#include <cstdlib>
#include <mutex>

#include <ftgc/attach.h>

#include "base/forever.h"
#include "lifetime/user_code.h"

namespace ftgc {
namespace detail {
namespace {

using Actions = std::list<std::shared_ptr<Action>>;

struct Registry {
  Registry() { std::atexit(run_pending_actions); }

  std::mutex mutex;
  Actions pending;  // oldest first
  uint64_t added = 0;
};

Registry& registry() { return forever<Registry>(); }

}  // namespace

struct Action {
  // With the registry's mutex held. Whoever gets the callable has won the right to run or drop it.
  std::unique_ptr<Callable<>> claim() {
    std::unique_ptr<Callable<>> claimed = std::move(callable);
    if (claimed != nullptr) {
      registry().pending.erase(in_pending);
      home->actions_.erase(in_home);  // may destroy *this
    }
    return claimed;
  }

  std::unique_ptr<Callable<>> callable;
  uint64_t sequence = 0;
  ActionList* home = nullptr;
  Actions::iterator in_home;
  Actions::iterator in_pending;
};

namespace {

std::unique_ptr<Callable<>> claim(const std::shared_ptr<Action>& action) {
  if (action == nullptr) return nullptr;
  const std::lock_guard lock(registry().mutex);
  return action->claim();
}

bool run(std::unique_ptr<Callable<>> callable) {
  if (callable == nullptr) return false;
  const Attached attached;
  run_user_code([&] { callable->call(); });
  callable.reset();
  return true;
}

void run_from_back(Actions& actions) {
  const auto claim_newest = [&] {
    const std::lock_guard lock(registry().mutex);
    return actions.empty() ? nullptr : actions.back()->claim();
  };
  while (run(claim_newest())) {
  }
}

}  // namespace

std::shared_ptr<Action> ActionList::add(std::unique_ptr<Callable<>> callable) {
  // Everything that can fail comes before either list changes.
  auto action = std::make_shared<Action>();
  Actions for_home{action};
  Actions for_pending{action};
  action->callable = std::move(callable);
  action->home = this;
  action->in_home = for_home.begin();
  action->in_pending = for_pending.begin();

  const std::lock_guard lock(registry().mutex);
  action->sequence = registry().added++;
  actions_.splice(actions_.end(), for_home);
  registry().pending.splice(registry().pending.end(), for_pending);
  ever_used_ = true;
  return action;
}

void ActionList::take_from(ActionList& other) noexcept {
  if (!other.ever_used_) return;
  const std::lock_guard lock(registry().mutex);
  if (other.actions_.empty()) return;
  for (const std::shared_ptr<Action>& action : other.actions_) action->home = this;
  actions_.splice(actions_.end(), other.actions_);
  ever_used_ = true;
}

void ActionList::run_newest_first() noexcept {
  if (!ever_used_) return;
  {
    const std::lock_guard lock(registry().mutex);
    actions_.sort([](const auto& a, const auto& b) { return a->sequence < b->sequence; });
  }
  run_from_back(actions_);
}

void run_pending_actions() noexcept { run_from_back(registry().pending); }

}  // namespace detail

bool Cleanup::alive() const noexcept {
  if (action_ == nullptr) return false;
  const std::lock_guard lock(detail::registry().mutex);
  return action_->callable != nullptr;
}

bool Cleanup::run() const { return detail::run(detail::claim(action_)); }

bool Cleanup::cancel() const noexcept { return detail::claim(action_) != nullptr; }

}  // namespace ftgc
