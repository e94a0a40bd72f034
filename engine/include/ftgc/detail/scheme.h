#pragma once

#include <concepts>
#include <cstdint>

#include <ftgc/detail/build.h>
#include <ftgc/detail/header.h>
#include <ftgc/detail/local_count.h>

// clang-format off
// NOLINTNEXTLINE(bugprone-macro-parentheses): a path, not an expression
#define FTGC_SCHEME_HEADER(variant) FTGC_QUOTE(ftgc/detail/schemes/variant.h)
// clang-format on
#include FTGC_SCHEME_HEADER(FTGC_VARIANT)

namespace ftgc::detail {

// All that differs between the variants.
template <class S>
concept CountingScheme = requires(Header* object) {
  // Whether being attached means holding the one lock.
  { S::one_thread_at_a_time } -> std::convertible_to<bool>;

  // The header of a new object with one reference.
  { S::fresh_shared } -> std::convertible_to<uint32_t>;
  { S::fresh_local() } -> std::same_as<uint32_t>;

  // On any thread. What the inline half refuses, the other half does.
  { S::try_retain_fast(object) } -> std::same_as<bool>;
  { S::try_release_fast(object) } -> std::same_as<bool>;
  S::retain_slow(object);
  S::release_slow(object);

  // Inside a lock-free load, where the object may have died. The second refuses only the dead.
  { S::try_retain_published_fast(object) } -> std::same_as<bool>;
  { S::try_retain_published(object) } -> std::same_as<bool>;

  // For an object that was just made immortal or deferred: gives it the tag that says so, as soon
  // as no owner can be writing there.
  S::disown(object);

  // In a pause: adds a reference, and takes it away again without ending the object.
  S::pin(object);
  S::unpin(object);
};
static_assert(CountingScheme<Scheme>);

FTGC_INLINE void retain(Header* object) noexcept {
  if (!Scheme::try_retain_fast(object)) [[unlikely]] {
    Scheme::retain_slow(object);
  }
}

FTGC_INLINE void release(Header* object) noexcept {
  [[maybe_unused]] const Header* outer = nullptr;
  if constexpr (instrumented) outer = instrument::begin_drop(object);
  if (!Scheme::try_release_fast(object)) [[unlikely]] {
    keep_earlier_stores();
    Scheme::release_slow(object);
  }
  if constexpr (instrumented) instrument::end_drop(outer);
}

// For a reference that the engine holds for its own ends, which the counters leave out.
FTGC_INLINE void retain_for_engine(Header* object) noexcept {
  excuse_next_operation();
  retain(object);
}
FTGC_INLINE void release_for_engine(Header* object) noexcept {
  excuse_next_operation();
  release(object);
}

}  // namespace ftgc::detail
