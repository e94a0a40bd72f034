#include "collector/hooks.h"

#include <condition_variable>
#include <map>
#include <mutex>

#include "base/forever.h"
#include "lifetime/user_code.h"
#include "threads/attachment.h"

namespace ftgc::detail {

struct HookEntry {
  Moment moment;
  std::unique_ptr<Callable<const Collection&>> callable;
  uint64_t number = 0;
};

namespace {

// No lock is held during a call, so a hook may add and remove hooks, itself included.
struct Registry {
  std::mutex mutex;
  std::map<uint64_t, std::shared_ptr<HookEntry>> hooks;
  uint64_t added = 0;

  uint64_t calling = 0;  // the number of the hook that is running
  const Context* caller = nullptr;
  std::condition_variable call_ended;
};

Registry& registry() { return forever<Registry>(); }

}  // namespace

HookEntry* add_hook(Moment moment, std::unique_ptr<Callable<const Collection&>> callable) {
  const auto entry = std::make_shared<HookEntry>(HookEntry{moment, std::move(callable)});
  const std::lock_guard lock(registry().mutex);
  entry->number = ++registry().added;
  registry().hooks.emplace(entry->number, entry);
  return entry.get();
}

void RemoveHook::operator()(HookEntry* entry) const noexcept {
  Registry& all = registry();
  std::shared_ptr<HookEntry> removed;  // its captures are destroyed after the unlock
  const auto in_use = [&] { return all.calling == removed->number && all.caller != &self; };
  {
    const std::lock_guard lock(all.mutex);
    removed = std::move(all.hooks.at(entry->number));
    all.hooks.erase(entry->number);
    if (!in_use()) return;
  }
  const Waiting waiting;
  std::unique_lock lock(all.mutex);
  all.call_ended.wait(lock, [&] { return !in_use(); });
}

void run_hooks(Moment moment, const Collection& collection) noexcept {
  Registry& all = registry();
  std::unique_lock lock(all.mutex);
  const uint64_t newest = all.added;
  for (uint64_t number = 0;;) {
    const auto next = all.hooks.upper_bound(number);
    if (next == all.hooks.end() || next->first > newest) return;
    number = next->first;
    if (next->second->moment != moment) continue;

    std::shared_ptr<HookEntry> hook = next->second;
    all.calling = number;
    all.caller = &self;
    lock.unlock();
    run_user_code([&] { hook->callable->call(collection); });
    hook.reset();
    lock.lock();
    all.calling = 0;
    all.call_ended.notify_all();
  }
}

}  // namespace ftgc::detail
