#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <ftgc/detail/header.h>

namespace ftgc {
class Tracer;
}

namespace ftgc::detail {

struct Watcher;

inline constexpr uint32_t max_types = 16384;
inline constexpr uint32_t no_bin = UINT32_MAX;

using Objects = std::span<Header* const>;

// A bit for each word of a cell that is a traced field.
using FieldMap = uint64_t;
inline constexpr size_t max_mapped_bytes = 512;
inline constexpr FieldMap irregular_fields = ~FieldMap{0};  // some lie elsewhere, or objects differ

// Everything the engine knows about a managed type. Objects do not point to it; their page does.
struct Type {
  // Ends an object that has no flag but `live`, given its only reference.
  void (*drop)(Header*) noexcept = nullptr;
  // These take a batch, so that one indirect call serves a page and the user's code is inlined.
  void (*trace)(Objects, Tracer&) noexcept = nullptr;  // null for a leaf
  FieldMap (*survey)(Objects, const Tracer&) noexcept = nullptr;
  void (*destroy)(Objects) noexcept = nullptr;
  void (*finalize)(Header*) = nullptr;  // null without a finalizer
  void (*throw_pointer)() = nullptr;    // throws a null T*, for `cast` to catch as a base

  // Each is null unless the type has the feature.
  size_t (*external_bytes)(Header*) noexcept = nullptr;
  size_t (*hash)(Header*) = nullptr;
  bool (*equal)(Header*, Header*) = nullptr;
  Watcher& (*watcher)(Header*) noexcept = nullptr;

  std::string_view name;
  size_t cell_size = 0;
  size_t alignment = 0;

  // Set when the first object is made; `bin` publishes the others.
  size_t header_offset = 0;
  uint32_t slices_per_page = 0;
  uint32_t cells_per_page = 0;
  uint64_t cell_size_inverse = 0;  // 2^64 / cell_size, rounded up
  mutable uint32_t bin_bits = no_bin;
  FTGC_INLINE std::atomic_ref<uint32_t> bin() const noexcept { return std::atomic_ref(bin_bits); }

  bool audited = false;  // its trace() has been checked for repeated fields; used atomically
};

}  // namespace ftgc::detail
