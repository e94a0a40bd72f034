// What a workload may ask of a memory manager. An adapter is a struct of types and static
// functions, so every call inlines and no runtime pays for the abstraction.
#pragma once

#include <chrono>
#include <concepts>
#include <cstddef>
#include <ranges>
#include <string_view>
#include <utility>

namespace bench {

// Totals since the process began.
struct Pauses {
  std::size_t count = 0;
  std::chrono::nanoseconds total{};
  std::chrono::nanoseconds longest{};
};

// | Type     | Meaning                                                                         |
// |----------|---------------------------------------------------------------------------------|
// | Node     | An object with the fields `left` and `right`. A `Node*` borrows it at no cost.  |
// | Ref      | An owning reference, null by default. Lives on a stack, in a Node or a Vector.  |
// | Vector   | A `std::vector` of Refs, in memory that the runtime can see if it needs to.     |
// | Root     | Holds a long-lived structure, wherever the runtime finds that cheapest.         |
// | Attached | A scope in which a new thread may use the heap.                                 |
// | Detached | A scope in which an attached thread may block.                                  |
//
// `make` gives other threads and the collector their turn by itself. A long loop that makes nothing
// calls `safepoint`.
template <class R>
concept Runtime = requires(typename R::Ref ref, typename R::Node* node, typename R::Root root) {
  { R::name } -> std::convertible_to<std::string_view>;

  requires std::semiregular<typename R::Ref>;
  requires std::ranges::random_access_range<typename R::Vector>;
  requires std::constructible_from<typename R::Root, typename R::Ref>;
  requires std::default_initializable<typename R::Attached>;
  requires std::default_initializable<typename R::Detached>;

  { R::make() } -> std::same_as<typename R::Ref>;
  { R::make(std::move(ref), std::move(ref)) } -> std::same_as<typename R::Ref>;
  { ref.get() } -> std::same_as<typename R::Node*>;
  { root.get() } -> std::same_as<typename R::Node*>;
  { node->left } -> std::same_as<typename R::Ref&>;
  { node->right } -> std::same_as<typename R::Ref&>;
  R::safepoint();
};

// The rest is optional. A runtime runs the workloads, and the checks, that it has the means for.

template <class R>
concept Counting = Runtime<R> && requires(const typename R::Ref& ref) {
  { R::use_count(ref) } -> std::same_as<std::size_t>;
};

template <class R>
concept Immortalizing =
    Counting<R> && requires(const typename R::Ref& ref) { R::make_immortal(ref); };

// Frees cycles. `NoCollect` is a scope without automatic collections; `collect` works inside it.
template <class R>
concept Collecting = Runtime<R> && std::default_initializable<typename R::NoCollect> && requires {
  R::collect();
  { R::pauses() } -> std::same_as<Pauses>;
};

// Can spare a hot object's count without making it immortal. It may then need a collection to die.
template <class R>
concept Deferring =
    Counting<R> && Collecting<R> && requires(const typename R::Ref& ref) { R::defer_counts(ref); };

// Has a reference that threads may race on.
template <class R>
concept Publishing = Runtime<R> && requires(const typename R::Ref& ref) {
  { typename R::AtomicRef(ref).load() } -> std::same_as<typename R::Ref>;
};

// Has weak references, at least to nodes from `make_weak_target`, which may be larger than others.
template <class R>
concept Watching = Counting<R> && requires(const typename R::Ref& ref) {
  { R::make_weak_target() } -> std::same_as<typename R::Ref>;
  { typename R::Weak(ref).lock() } -> std::same_as<typename R::Ref>;
};

// Knows exactly how many nodes are not yet freed. Never timed, so it may walk the heap.
template <class R>
concept Enumerating = Runtime<R> && requires {
  { R::live_nodes() } -> std::same_as<std::size_t>;
};

// For an adapter to assert: a part that stopped matching would drop its workloads without a word.
template <class R>
concept Complete = Immortalizing<R> && Deferring<R> && Watching<R> && Enumerating<R>;

}  // namespace bench
