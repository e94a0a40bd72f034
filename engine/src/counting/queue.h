#pragma once

#include <cstdint>
#include <vector>

#include <ftgc/detail/header.h>

// Merging an object's two counts, which only its owner may do while that is present. The variants
// without an owner never queue anything.
namespace ftgc::detail {

// Takes the object from its owner and adds `local` to the shared count, clearing `flags`, which
// must be set. Returns the shared word as it became. Unless the caller holds a reference, it must
// not touch the object afterwards: another thread may have freed it.
uint32_t merge(Header* object, uint32_t local, uint32_t flags = 0) noexcept;

// Passes on the reference of a thread that has just flagged the object `queued`.
void give_to_owner(Header* object, uint32_t owner) noexcept;

// In a pause: returns the references that no thread has been able to release yet,
// for the caller to release afterwards.
std::vector<Header*> take_all_queues() noexcept;
void release_queued(const std::vector<Header*>& references) noexcept;

// What those who could not run deaths have left in the queues. The copy counts nothing.
std::vector<Header*> abandoned_references();

}  // namespace ftgc::detail
