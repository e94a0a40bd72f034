#pragma once

#include <absl/functional/function_ref.h>
#include <ftgc/detail/header.h>
#include <ftgc/detail/relaxed.h>

#include "lifetime/aftermath.h"

// An annex holds what few objects need: the slot of their weak references, their entries in weak
// containers, and their actions. Its page has a table of them, made at first need. These functions
// are for objects flagged `annexed`.
namespace ftgc::detail {

// Whether any object has ever been the key of a WeakKeyMap.
inline constinit Relaxed<bool> ephemerons_exist;

// The constructor has ended: weak references made during it start to work.
void activate_weak_references(Header* object) noexcept;

void clear_weak_references(Header* object) noexcept;

// Clears weak references, and moves the rest to `due`. The caller sees to the flag.
void remove_annex(Header* object, Aftermath& due) noexcept;

void for_each_watch(Header* object, absl::FunctionRef<void(Watch&)> visit) noexcept;

}  // namespace ftgc::detail
