#pragma once

#include <absl/functional/function_ref.h>

#include "collector/marks.h"

// The values of weak-keyed maps, when only part of the heap is examined. A map in the set reports
// its own values. A map outside it counts as alive, so each of its values is an edge from its key.
namespace ftgc::detail {

// A container's mark stops telling whether it is a member once it is black.
void forget_member_containers() noexcept;
void note_member_containers(const Type& type, Objects containers) noexcept;
void for_each_member_container(PageSet set, absl::FunctionRef<void(Header*)> visit) noexcept;

// Visits each value that an object keys in any map.
void for_each_value_of(Header* key, absl::FunctionRef<void(Header*)> visit) noexcept;

// Visits the values that members whose marks are `wanted` key in maps outside the set.
void for_each_outside_value(PageSet set, bool (*wanted)(Mark),
                            absl::FunctionRef<void(Header*)> visit) noexcept;

}  // namespace ftgc::detail
