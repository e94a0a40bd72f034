#pragma once

#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include <ftgc/detail/container.h>
#include <ftgc/detail/retired.h>

namespace ftgc::detail {

// A List without its element type.
//
// Slots past the size are vacant, so a reader needs only the buffer and one slot. Writers change
// one slot at a time, and each always holds an element or nothing.
class ListBase : public Container {
 public:
  [[nodiscard]] size_t size() const noexcept { return size_.load(std::memory_order_acquire); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }

  void reserve(size_t capacity);

  // Pads with null references.
  void resize(size_t size);
  void clear();

  // Removes [first, last). Throws std::out_of_range unless that lies within the list.
  void erase(size_t first, size_t last) {
    if (first == at_end || last == at_end) out_of_range(at_end);
    splice(first, last, {});
  }

  void reverse();

  void trace(Tracer& visit) noexcept;

 protected:
  using Elements = std::vector<Ref<Object>>;

  // As a position, the size at the time of the change.
  static constexpr size_t at_end = SIZE_MAX;

  ListBase() = default;
  ~ListBase();

  // Inside a Reading. Null if the index is out of range.
  FTGC_INLINE Header* stored_at(size_t index) const noexcept {
    Buffer* buffer = buffer_.load(std::memory_order_acquire);
    if (index >= buffer->capacity) return nullptr;
    return buffer->slots()[index].load(std::memory_order_acquire);
  }

  void append_one(Ref<Object> element);
  Ref<Object> replace_one(size_t index, Ref<Object> element);
  Ref<Object> remove_one(size_t index);  // `at_end` removes the last, if there is one

  // Replaces [first, last) with the incoming references, which it empties.
  void splice(size_t first, size_t last, std::span<Ref<Object>> incoming);

  // `at_end` if it is not there.
  size_t index_of(const Header* object) const;

  [[noreturn]] void out_of_range(size_t index) const;

 private:
  struct Buffer : Retirable {
    std::atomic<Header*>* slots() noexcept {
      return reinterpret_cast<std::atomic<Header*>*>(this + 1);
    }
    size_t capacity = 0;
  };

  // What a change lets go of after the unlock.
  struct Aftercare {
    Attached attached;
    Retiring buffer;
    Elements removed;
  };

  void splice_locked(size_t first, size_t last, std::span<Ref<Object>> incoming,
                     Aftercare& aftercare);

  Buffer& buffer() const noexcept { return *buffer_.load(std::memory_order_relaxed); }
  Retiring reallocate(size_t capacity);
  Retiring make_room(size_t size);
  Retiring shrink_if_sparse() noexcept;
  void move_tail(size_t from, size_t to) noexcept;

  static Buffer no_buffer;

  std::atomic<Buffer*> buffer_ = &no_buffer;
  std::atomic<size_t> size_ = 0;
};

}  // namespace ftgc::detail
