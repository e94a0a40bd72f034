#pragma once

#include <cstdint>

#include <absl/functional/function_ref.h>
#include <ftgc/detail/header.h>

// Deferred counts. A registry holds one reference to the object, so its header never reaches zero.
// Once it has no owner, its local word becomes an index into each thread's private counts. A thread
// that has not seen that yet counts in the header, which is just as good: only the sum matters.
namespace ftgc::detail {

// For an object that is flagged `deferred` and whose constructor has ended.
void register_deferred(Header* object);

// Gives a registered object its index, if it has been merged. The address may be stale.
void install_deferred(Header* object) noexcept;

constexpr bool is_deferred_index(uint32_t local) {
  return tag::first_deferred <= local && local < tag::postponed;
}

// For an index beyond this thread's counts, which it extends.
void count_deferred(uint32_t local, int change) noexcept;

// What must be added to the counts in the header to get the program's references.
int64_t deferred_correction(Header* object) noexcept;

// In a pause: the same for every deferred object, perhaps in several parts.
void for_each_deferred_correction(absl::FunctionRef<void(Header*, int64_t)> visit) noexcept;

// In a pause, for garbage.
void forget_deferred(Header* object) noexcept;

}  // namespace ftgc::detail
