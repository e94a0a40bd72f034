#pragma once

#include <concepts>
#include <thread>
#include <tuple>
#include <type_traits>
#include <utility>

#include <ftgc/attach.h>

namespace ftgc {

namespace detail {
void join(std::thread& thread);
}

// A thread that runs its function attached, and is joined when its handle ends. Arguments are
// copied or moved, as by std::thread.
class Thread {
 public:
  Thread() noexcept = default;

  template <class Function, class... Args>
    requires std::invocable<std::decay_t<Function>, std::decay_t<Args>...>
  explicit Thread(Function&& function, Args&&... args)
      : thread_(run<std::decay_t<Function>, std::decay_t<Args>...>,
                std::forward<Function>(function), std::forward<Args>(args)...) {}

  Thread(Thread&&) noexcept = default;
  Thread& operator=(Thread other) noexcept {
    thread_.swap(other.thread_);
    return *this;
  }
  ~Thread() {
    if (joinable()) join();
  }

  // The caller is detached while it waits.
  void join() { detail::join(thread_); }

  [[nodiscard]] bool joinable() const noexcept { return thread_.joinable(); }
  [[nodiscard]] std::thread::id get_id() const noexcept { return thread_.get_id(); }

 private:
  template <class Function, class... Args>
  static void run(Function&& function, Args&&... args) {
    const Attached attached;
    Function local = std::forward<Function>(function);  // so that its captures die attached
    std::apply(std::move(local), std::forward_as_tuple(std::forward<Args>(args)...));
  }

  std::thread thread_;
};

}  // namespace ftgc
