#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <ftgc/attach.h>
#include <ftgc/detail/tbb_containers.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_for_each.h>
#include <oneapi/tbb/parallel_invoke.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

// oneTBB on managed objects. Link TBB::tbb, and write this in your namespace or function:
//
//   namespace tbb = ftgc::tbb;
//
// A thread that waited in oneTBB's scheduler while attached would hold up every pause, and under
// the `gil` lock the very tasks that it waits for. So it is detached there, and attached in bodies.
namespace ftgc {

// A function that calls `function` attached, for the parts of oneTBB that have no counterpart
// below. The thread that waits for it must be detached.
template <class Function>
auto attached(Function function) {
  return [held = std::move(function)]<class... Args>(
             Args&&... args) -> std::invoke_result_t<const Function&, Args...> {
    const Attached scope;
    return std::invoke(held, std::forward<Args>(args)...);
  };
}

namespace detail {

// For a function that outlives the call: oneTBB then has no captured Ref to copy while detached.
template <class Function>
auto attached_view(const Function& function) {
  return attached(std::cref(function));
}
inline ::tbb::task_group_context& attached_view(::tbb::task_group_context& context) {
  return context;
}

template <class Body>
concept ReduceBody = requires(Body& body) { body.join(body); };

template <ReduceBody Body>
class AttachedReduceBody {
 public:
  explicit AttachedReduceBody(Body& body) : body_(&body) {}
  AttachedReduceBody(AttachedReduceBody& other, ::tbb::split tag) {
    const Attached scope;
    body_ = &split_off_.emplace(*other.body_, tag);
  }
  ~AttachedReduceBody() {
    const Attached scope;
    split_off_.reset();
  }

  void operator()(auto& range) {
    const Attached scope;
    (*body_)(range);
  }
  void join(AttachedReduceBody& other) {
    const Attached scope;
    body_->join(*other.body_);
  }

 private:
  std::optional<Body> split_off_;
  Body* body_;
};

}  // namespace detail

// Each name here hides oneTBB's own. `rest` is a partitioner, a context, both or neither.
namespace tbb {

using namespace ::oneapi::tbb;

template <class Range, std::invocable<Range&> Body, class... Rest>
void parallel_for(const Range& range, const Body& body, Rest&&... rest) {
  const auto chunk = [&body](Range& part) {
    const Attached scope;
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may have mutable members
    const Body own = body;
    own(part);
  };
  const Detached detached;
  ::tbb::parallel_for(range, chunk, std::forward<Rest>(rest)...);
}

template <class Index, std::invocable<Index> Function, class... Rest>
void parallel_for(Index first, Index last, Index step, const Function& function, Rest&&... rest) {
  if (step <= 0) throw std::invalid_argument("ftgc: the step of parallel_for must be positive");
  if (!(first < last)) return;
  using Steps = ::tbb::blocked_range<Index>;
  const auto chunk = [&](const Steps& steps) {
    for (Index taken = steps.begin(); taken < steps.end(); ++taken) {
      safepoint();
      auto index = static_cast<Index>(first + taken * step);
      function(index);
    }
  };
  const auto count = static_cast<Index>((last - first - Index(1)) / step + Index(1));
  ftgc::tbb::parallel_for(Steps(Index(0), count), chunk, std::forward<Rest>(rest)...);
}

template <class Index, std::invocable<Index> Function, class... Rest>
void parallel_for(Index first, Index last, const Function& function, Rest&&... rest) {
  ftgc::tbb::parallel_for(first, last, Index(1), function, std::forward<Rest>(rest)...);
}

template <class Iterator, class Body, std::same_as<::tbb::task_group_context>... Context>
void parallel_for_each(Iterator first, Iterator last, const Body& body, Context&... context) {
  const Detached detached;
  ::tbb::parallel_for_each(std::move(first), std::move(last), detail::attached_view(body),
                           context...);
}

template <class Range, class Body, std::same_as<::tbb::task_group_context>... Context>
  requires requires(Range& range) { std::begin(range); }
void parallel_for_each(Range&& range, const Body& body, Context&... context) {
  ftgc::tbb::parallel_for_each(std::begin(range), std::end(range), body, context...);
}

template <class Range, class Value, std::invocable<Range&, const Value&> Fold, class Join,
          class... Rest>
Value parallel_reduce(const Range& range, const Value& identity, const Fold& fold, const Join& join,
                      Rest&&... rest) {
  const Detached detached;
  return ::tbb::parallel_reduce(range, identity, detail::attached_view(fold),
                                detail::attached_view(join), std::forward<Rest>(rest)...);
}

template <class Range, detail::ReduceBody Body, class... Rest>
void parallel_reduce(const Range& range, Body& body, Rest&&... rest) {
  detail::AttachedReduceBody<Body> adapted(body);
  const Detached detached;
  ::tbb::parallel_reduce(range, adapted, std::forward<Rest>(rest)...);
}

template <class... Functions>
void parallel_invoke(Functions&&... functions) {
  const Detached detached;
  ::tbb::parallel_invoke(detail::attached_view(functions)...);
}

template <class Input, class Output, class Body>
::tbb::filter<Input, Output> make_filter(::tbb::filter_mode mode, const Body& body) {
  return {mode, attached(body)};
}

template <class Body>
auto make_filter(::tbb::filter_mode mode, const Body& body) {
  return decltype(::tbb::make_filter(mode, body))(mode, attached(body));
}

template <class... Filters>
void parallel_pipeline(size_t max_tokens, Filters&&... filters) {
  const Detached detached;
  ::tbb::parallel_pipeline(max_tokens, std::forward<Filters>(filters)...);
}

// NOLINTBEGIN(readability-identifier-naming): these are oneTBB's names

class task_group {
 public:
  task_group() = default;
  explicit task_group(::tbb::task_group_context& context) : group_(context) {}

  // oneTBB's destructor waits for the tasks that are left, as when an exception skips wait().
  ~task_group() noexcept(false) { while_ending_.emplace(); }

  template <class Function>
  void run(Function function) {
    group_.run(attached(std::move(function)));
  }
  void run(::tbb::task_handle&& task) { group_.run(std::move(task)); }

  template <class Function>
  ::tbb::task_handle defer(Function function) {
    return group_.defer(attached(std::move(function)));
  }

  ::tbb::task_group_status wait() {
    const Detached detached;
    return group_.wait();
  }

  template <class Function>
  ::tbb::task_group_status run_and_wait(const Function& function) {
    const Detached detached;
    return group_.run_and_wait(detail::attached_view(function));
  }
  ::tbb::task_group_status run_and_wait(::tbb::task_handle&& task) {
    const Detached detached;
    return group_.run_and_wait(std::move(task));
  }

  void cancel() { group_.cancel(); }

 private:
  std::optional<Detached> while_ending_;  // outlasts the group
  ::tbb::task_group group_;
};

class task_arena : public ::tbb::task_arena {
 public:
  using ::tbb::task_arena::task_arena;

  // It waits if the arena is full, and the function may then run on another thread.
  template <class Function>
  decltype(auto) execute(Function&& function) {
    const Detached detached;
    return ::tbb::task_arena::execute(attached(std::ref(function)));
  }

  template <class Function>
  void enqueue(Function function) {
    ::tbb::task_arena::enqueue(attached(std::move(function)));
  }
  void enqueue(::tbb::task_handle&& task) { ::tbb::task_arena::enqueue(std::move(task)); }
};

// NOLINTEND(readability-identifier-naming)

template <class T>
using concurrent_queue = detail::TbbQueue<T>;

template <class T>
using concurrent_bounded_queue = detail::TbbBoundedQueue<T>;

template <class Key, class T, class... Rest>
using concurrent_hash_map = detail::TbbHashMap<::tbb::concurrent_hash_map<Key, T, Rest...>>;

}  // namespace tbb
}  // namespace ftgc
