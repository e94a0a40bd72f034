#pragma once

#include <concepts>
#include <exception>
#include <memory>
#include <type_traits>
#include <utility>

#include <ftgc/detail/callable.h>
#include <ftgc/ref.h>

namespace ftgc {

namespace detail {

struct Action;

std::shared_ptr<Action> add_action(Header* object, std::unique_ptr<Callable<>> callable);

}  // namespace detail

// A handle to an `on_death` action. The action outlives its handles, and runs at most once.
class Cleanup {
 public:
  Cleanup() noexcept = default;
  explicit Cleanup(std::shared_ptr<detail::Action> action) noexcept : action_(std::move(action)) {}

  // Whether the action has neither started nor been cancelled.
  [[nodiscard]] bool alive() const noexcept;

  // Each returns whether the action was alive, and so whether this call decided its fate.
  bool run() const;
  bool cancel() const noexcept;

 private:
  std::shared_ptr<detail::Action> action_;
};

// Runs `action()` when the target dies, or else at exit. An action that holds a Ref to its own
// target keeps it alive. Throws std::invalid_argument if the target is null.
template <class T, class Function>
Cleanup on_death(const Ref<T>& target, Function action) {
  static_assert(std::invocable<Function&>, "an on_death action takes no argument");
  return Cleanup(
      detail::add_action(detail::header_of(target), detail::erase_type<>(std::move(action))));
}

// Receives what a finalizer or an action throws, on the thread that ran it.
using ExceptionHandler = void (*)(std::exception_ptr);

// Returns the handler that was set before. Null stands for the default: a line on stderr.
ExceptionHandler set_exception_handler(ExceptionHandler handler) noexcept;

}  // namespace ftgc
