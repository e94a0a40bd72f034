#include <atomic>
#include <cstddef>
#include <cstdint>

#include <ftgc/detail/checks.h>

namespace ftgc::detail {
namespace {

// A cache of addresses, in which a newcomer takes the place of an older one.
constexpr int index_bits = checked ? 20 : 0;
constinit const void* references[size_t{1} << index_bits] = {};

// Neighbours get neighbouring entries, and each window of addresses starts at a different one.
std::atomic_ref<const void*> entry_for(const void* address) {
  const uintptr_t word = reinterpret_cast<uintptr_t>(address) / sizeof(void*);
  return std::atomic_ref(
      references[(word + (word >> index_bits) * 0x9e3779b1) % (size_t{1} << index_bits)]);
}

}  // namespace

void note_reference(const void* address) noexcept {
  entry_for(address).store(address, std::memory_order_relaxed);
}

void forget_reference(const void* address) noexcept {
  if (is_reference(address)) entry_for(address).store(nullptr, std::memory_order_relaxed);
}

bool is_reference(const void* address) noexcept {
  return address != nullptr && entry_for(address).load(std::memory_order_relaxed) == address;
}

}  // namespace ftgc::detail
