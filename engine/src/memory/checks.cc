#include <ftgc/detail/checks.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include <ftgc/detail/context.h>

#include "base/report.h"
#include "memory/arena.h"

// Present if the program runs under AddressSanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void*, size_t);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void*, size_t);
// NOLINTEND(bugprone-reserved-identifier)

namespace ftgc::detail {
namespace {

constexpr std::byte freed_byte{0xdd};
constexpr uintptr_t freed_word = 0xdddd'dddd'dddd'dddd;
constexpr size_t pattern_bytes = 256;

// The parts of a cell on either side of its header.
std::array<std::span<std::byte>, 2> body_of(Header* cell) {
  const Type& type = type_at(cell);
  auto* header = reinterpret_cast<std::byte*>(cell);
  return {{{header - type.header_offset, header},
           {header + sizeof(Header), header - type.header_offset + type.cell_size}}};
}

std::span<std::byte> patterned(std::span<std::byte> part) {
  return part.first(std::min(part.size(), pattern_bytes));
}

void unpoison(const void* begin, size_t bytes) {
  if (__asan_unpoison_memory_region != nullptr) __asan_unpoison_memory_region(begin, bytes);
}

}  // namespace

void check_not_freed(Header* object, const void* holder) noexcept {
  if (object == nullptr) fatal("a null Ref was dereferenced");
  if (reinterpret_cast<uintptr_t>(object) == freed_word) {
    const Type* type = arena().space().contains(holder) ? +slice_of(holder)->type : nullptr;
    fatal("use after free: a field of a freed %s was read",
          type != nullptr ? printable(type->name) : "object");
  }
  const uint32_t local = object->local().load(std::memory_order_relaxed);
  if (owner_tag(local) == 0 || (local == tag::uncounted && !object->has(flag::immortal))) {
    fatal("use after free: a reference to a freed %s was used", printable(type_at(object).name));
  }
}

void check_attached(Header* object) noexcept {
  if (self.attached() || self.tracing != nullptr) return;
  fatal(
      "a field of a %s was used on a thread that is not attached: write `ftgc::Attached attached;`",
      printable(type_at(object).name));
}

void seal_cell(Header* cell) noexcept {
  unpoison(cell, sizeof(Header));  // the page may have had another layout
  for (const std::span<std::byte> part : body_of(cell)) {
    unpoison(part.data(), patterned(part).size());
    std::ranges::fill(patterned(part), freed_byte);
    if (__asan_poison_memory_region != nullptr) {
      __asan_poison_memory_region(part.data(), part.size());
    }
  }
}

void unseal_cell(Header* cell) noexcept {
  for (const std::span<std::byte> part : body_of(cell)) {
    unpoison(part.data(), part.size());
    if (!std::ranges::all_of(patterned(part), [](std::byte b) { return b == freed_byte; })) {
      fatal("use after free: a field of a freed %s was written", printable(type_at(cell).name));
    }
  }
}

}  // namespace ftgc::detail
