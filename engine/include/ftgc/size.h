#pragma once

#include <cstddef>

#include <ftgc/detail/page.h>
#include <ftgc/detail/relaxed.h>
#include <ftgc/ref.h>

namespace ftgc {

namespace detail {

void account_external_bytes(ptrdiff_t change) noexcept;

inline size_t size_of(Header* object) noexcept {
  const Type& type = type_at(object);
  const bool has_external = type.external_bytes != nullptr && object->has(flag::live);
  return type.cell_size + (has_external ? type.external_bytes(object) : 0);
}

}  // namespace detail

// A further base for a managed type that owns memory outside the heap. What it declares counts
// towards automatic collection, so small garbage cannot sit on large buffers.
class ExternalBytes {
 public:
  [[nodiscard]] size_t external_bytes() const noexcept { return bytes_; }

 protected:
  explicit ExternalBytes(size_t bytes = 0) noexcept { set_external_bytes(bytes); }
  ExternalBytes(const ExternalBytes& other) noexcept : ExternalBytes(other.external_bytes()) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it changes nothing
  ExternalBytes& operator=(const ExternalBytes& other) noexcept {
    set_external_bytes(other.external_bytes());
    return *this;
  }
  ~ExternalBytes() { set_external_bytes(0); }

  // It never collects, so it is safe at any point. One thread at a time for each object.
  void set_external_bytes(size_t bytes) noexcept {
    const auto change = static_cast<ptrdiff_t>(bytes - bytes_);
    if (change == 0) return;
    bytes_ = bytes;
    detail::account_external_bytes(change);
  }

 private:
  detail::Relaxed<size_t> bytes_;
};

// The object's cell and its external bytes, but not what it refers to. Zero for null.
template <class T>
size_t size_of(const Ref<T>& object) noexcept {
  return object ? detail::size_of(detail::header_of(object)) : 0;
}

}  // namespace ftgc
