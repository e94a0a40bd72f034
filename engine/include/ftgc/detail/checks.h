#pragma once

#include <type_traits>

#include <ftgc/detail/header.h>

// What a checked build adds to the fast paths. A failure ends the program and names the type.
namespace ftgc::detail {

// `holder` is the address of the reference through which the object was reached.
void check_not_freed(Header* object, const void* holder) noexcept;
void check_attached(Header* object) noexcept;

// Fills a free cell with a pattern, and checks the pattern when the cell is used again.
void seal_cell(Header* cell) noexcept;
void unseal_cell(Header* cell) noexcept;

// Where references lie, which tells a field that `trace` forgot from a plain pointer. The record
// may forget a reference, but never invents one.
void note_reference(const void* address) noexcept;
void forget_reference(const void* address) noexcept;
bool is_reference(const void* address) noexcept;

// An empty member, at the address of the reference that has it.
struct NotedReference {
  constexpr NotedReference() noexcept {
    if (!std::is_constant_evaluated()) note_reference(this);
  }
  NotedReference(const NotedReference&) = delete;
  NotedReference& operator=(const NotedReference&) = delete;
  ~NotedReference() { forget_reference(this); }
};
struct UnnotedReference {};
using ReferenceNote = std::conditional_t<checked, NotedReference, UnnotedReference>;

}  // namespace ftgc::detail
