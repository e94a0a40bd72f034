#include "collector/dispatch.h"

#include <pthread.h>

#include <condition_variable>
#include <cstdlib>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <ftgc/attach.h>

#include "base/forever.h"
#include "collector/permit.h"
#include "collector/teardown.h"
#include "threads/attachment.h"
#include "threads/pause.h"

namespace ftgc {
namespace detail {
namespace {

// Takes the permit along with each collection, so it never has more than one to do.
class FinalizerThread {
 public:
  // The future is not valid if the caller must collect after all.
  std::future<Collection> try_submit(const Occasion& occasion) noexcept {
    if (!settings.finalizer_thread) return {};
    try {
      const std::lock_guard lock(mutex_);
      if (exiting_ || std::this_thread::get_id() == id_) return {};
      std::packaged_task<Collection()> task([occasion] {
        const Attached attached;
        return run_collection(occasion);
      });
      std::future<Collection> result = task.get_future();
      if (id_ == std::thread::id()) start();
      task_ = std::move(task);
      submitted_.notify_one();
      return result;
    } catch (const std::exception&) {
      return {};  // no memory, or no thread
    }
  }

 private:
  void start() {
    std::thread thread([this] { serve(); });
    id_ = thread.get_id();
    thread.detach();
    std::atexit([] { forever<FinalizerThread>().finish(); });
  }

  [[noreturn]] void serve() {
    pthread_setname_np(pthread_self(), "ftgc-finalizer");
    for (std::unique_lock lock(mutex_);; lock.lock()) {
      submitted_.wait(lock, [this] { return task_.valid(); });
      std::packaged_task<Collection()> task = std::move(task_);
      lock.unlock();
      task();
    }
  }

  // Finalizers must not run on while the program's statics are destroyed.
  void finish() noexcept {
    {
      const std::lock_guard lock(mutex_);
      exiting_ = true;
    }
    if (self.collecting) return;
    try {
      const AttachedUnlessStalled attached;
      await_collection();
    } catch (const Stalled&) {  // NOLINT(bugprone-empty-catch): the program ends all the same
    }
  }

  std::mutex mutex_;
  std::condition_variable submitted_;
  std::packaged_task<Collection()> task_;
  std::thread::id id_;
  bool exiting_ = false;
};

}  // namespace

void start_collection(const Occasion& occasion) noexcept {
  if (!forever<FinalizerThread>().try_submit(occasion).valid()) run_collection(occasion);
}

Collection collect_and_wait(const Occasion& occasion) {
  take_permit();
  finish_suspended_teardown();
  std::future<Collection> result = forever<FinalizerThread>().try_submit(occasion);
  if (!result.valid()) return run_collection(occasion);

  await_collection();  // unlike the future, it can tell if that is stuck
  const Detached detached;
  return result.get();
}

void with_world_stopped(const char* name, absl::FunctionRef<void()> work) {
  if (self.collecting) {
    throw std::logic_error(
        absl::StrCat("ftgc: ", name,
                     " was called from a finalizer, action, destructor or hook of a collection"));
  }
  const AttachedUnlessStalled attached;
  safepoint();
  take_permit();
  finish_suspended_teardown();
  self.collecting = true;
  const absl::Cleanup give_back = [] {
    self.collecting = false;
    return_permit();
  };
  stop_world();
  const absl::Cleanup resume = [] { resume_world(); };
  work();
}

}  // namespace detail

Collection collect() { return collect(oldest_age); }

Collection collect(int generation) {
  if (generation < 0 || generation > oldest_age) {
    throw std::invalid_argument(
        absl::StrCat("ftgc: there is no generation ", generation, ": collect() takes 0, 1 or 2"));
  }
  if (detail::self.collecting) return {.skipped = true};
  const detail::AttachedUnlessStalled attached;
  safepoint();
  return detail::collect_and_wait({detail::Asker::caller, "collect", generation});
}

}  // namespace ftgc
