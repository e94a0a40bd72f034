#include <ftgc/detail/list_base.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <stdexcept>

#include <absl/strings/str_format.h>

namespace ftgc::detail {
namespace {

constexpr size_t min_capacity = 4;
constexpr size_t max_capacity = size_t{1} << 40;

// Only the writer loads this way. Every store releases, since it may show a reader an element.
Header* load(const std::atomic<Header*>& slot) { return slot.load(std::memory_order_relaxed); }
void store(std::atomic<Header*>& slot, Header* stored) {
  slot.store(stored, std::memory_order_release);
}

}  // namespace

constinit ListBase::Buffer ListBase::no_buffer;

// No other thread can be reading a dead list, but its elements' destructors can look at it.
ListBase::~ListBase() {
  Buffer* const old = &buffer();
  const size_t count = size();
  buffer_.store(&no_buffer, std::memory_order_relaxed);
  size_.store(0, std::memory_order_relaxed);
  for (std::atomic<Header*>& slot : std::span(old->slots(), count)) {
    if (Header* element = from_stored(load(slot))) release(element);
  }
  if (old != &no_buffer) std::free(old);
}

void ListBase::trace(Tracer& visit) noexcept {
  for (std::atomic<Header*>& slot : std::span(buffer().slots(), size())) trace_slot(visit, slot);
}

void ListBase::out_of_range(size_t index) const {
  throw std::out_of_range(
      absl::StrFormat("ftgc: index %d is out of range for a List of size %d", index, size()));
}

Retiring ListBase::reallocate(size_t capacity) {
  if (capacity > max_capacity)
    throw std::length_error("ftgc: the limit is 2^40 elements in a List");
  const size_t bytes = sizeof(Buffer) + capacity * sizeof(Header*);
  auto* fresh = new (allocate_zeroed(bytes))
      Buffer{{[](Retirable* block) noexcept { std::free(block); }, bytes}, capacity};

  Buffer* const old = &buffer();
  for (size_t index = 0, count = size(); index < count; ++index) {
    fresh->slots()[index].store(load(old->slots()[index]), std::memory_order_relaxed);
  }
  buffer_.store(fresh, std::memory_order_release);
  set_external_bytes(bytes);
  return Retiring(old != &no_buffer ? old : nullptr);
}

Retiring ListBase::make_room(size_t size) {
  const size_t capacity = buffer().capacity;
  return size > capacity ? reallocate(std::max({size, 2 * capacity, min_capacity})) : nullptr;
}

Retiring ListBase::shrink_if_sparse() noexcept {
  const size_t enough = std::max(2 * size(), min_capacity);
  if (buffer().capacity <= 4 * enough) return nullptr;
  try {
    return reallocate(enough);
  } catch (const std::bad_alloc&) {
    return nullptr;  // the larger buffer still serves
  }
}

// Moves the elements from `from` on so that they start at `to`. If the list shrinks, this sets the
// size. If it grows, the caller does, after filling the gap.
void ListBase::move_tail(size_t from, size_t to) noexcept {
  std::atomic<Header*>* const slots = buffer().slots();
  const size_t old_size = size();
  const size_t count = old_size - from;
  if (to < from) {
    for (size_t index = 0; index < count; ++index)
      store(slots[to + index], load(slots[from + index]));
    size_.store(to + count, std::memory_order_release);
    for (size_t index = old_size; index > to + count; --index) store(slots[index - 1], nullptr);
  } else if (to > from) {
    for (size_t index = count; index-- > 0;) store(slots[to + index], load(slots[from + index]));
  }
}

void ListBase::reserve(size_t capacity) {
  const Attached attached;
  Retiring old;
  const Writing writing(*this);
  if (capacity > buffer().capacity) old = reallocate(capacity);
}

void ListBase::append_one(Ref<Object> element) {
  const Attached attached;
  Retiring old;
  const Writing writing(*this);
  const size_t index = size();
  if (index == buffer().capacity) old = make_room(index + 1);
  store(buffer().slots()[index], into_slot(element));
  size_.store(index + 1, std::memory_order_release);
}

Ref<Object> ListBase::replace_one(size_t index, Ref<Object> element) {
  const Writing writing(*this);
  if (index >= size()) out_of_range(index);
  Header* const old = load(buffer().slots()[index]);
  store(buffer().slots()[index], into_slot(element));
  return unlinked(old);
}

Ref<Object> ListBase::remove_one(size_t index) {
  const Attached attached;
  Retiring old;
  const Writing writing(*this);
  if (index == at_end) {
    if (empty()) return nullptr;
    index = size() - 1;
  }
  if (index >= size()) out_of_range(index);
  Header* const removed = load(buffer().slots()[index]);
  move_tail(index + 1, index);
  old = shrink_if_sparse();
  return unlinked(removed);
}

void ListBase::splice(size_t first, size_t last, std::span<Ref<Object>> incoming) {
  Aftercare aftercare;
  const Writing writing(*this);
  splice_locked(first, last, incoming, aftercare);
}

void ListBase::splice_locked(size_t first, size_t last, std::span<Ref<Object>> incoming,
                             Aftercare& aftercare) {
  if (first == at_end) first = size();
  if (last == at_end) last = size();
  if (last > size()) out_of_range(last);
  if (first > last) out_of_range(first);

  const size_t new_size = size() - (last - first) + incoming.size();
  aftercare.removed.reserve(last - first);
  aftercare.buffer = make_room(new_size);

  std::atomic<Header*>* const slots = buffer().slots();
  for (size_t index = first; index < last; ++index) {
    aftercare.removed.push_back(Access::adopt<Object>(from_stored(load(slots[index]))));
  }
  move_tail(last, first + incoming.size());
  for (Ref<Object>& element : incoming) store(slots[first++], into_slot(element));
  size_.store(new_size, std::memory_order_release);

  for (const Ref<Object>& element : aftercare.removed) lend(header_of(element));
  if (aftercare.removed.size() > incoming.size()) aftercare.buffer = shrink_if_sparse();
}

void ListBase::resize(size_t size) {
  Aftercare aftercare;
  const Writing writing(*this);
  if (size <= this->size()) return splice_locked(size, at_end, {}, aftercare);
  aftercare.buffer = make_room(size);
  for (size_t index = this->size(); index < size; ++index)
    store(buffer().slots()[index], to_stored(nullptr));
  size_.store(size, std::memory_order_release);
}

// The whole buffer goes, so this needs no memory.
void ListBase::clear() {
  const Attached attached;
  Retiring old;
  std::span<std::atomic<Header*>> slots;
  {
    const Writing writing(*this);
    if (&buffer() == &no_buffer) return;
    old.reset(&buffer());
    slots = {buffer().slots(), size()};
    size_.store(0, std::memory_order_release);
    buffer_.store(&no_buffer, std::memory_order_release);
    set_external_bytes(0);
    for (const std::atomic<Header*>& slot : slots) lend(load(slot));
  }
  for (const std::atomic<Header*>& slot : slots) {
    if (Header* element = from_stored(load(slot))) release(element);
  }
}

void ListBase::reverse() {
  const Writing writing(*this);
  std::atomic<Header*>* const slots = buffer().slots();
  for (size_t low = 0, high = size(); low + 1 < high; ++low) {
    Header* const moved = load(slots[low]);
    store(slots[low], load(slots[--high]));
    store(slots[high], moved);
  }
}

size_t ListBase::index_of(const Header* object) const {
  const Writing writing(*this);
  for (size_t index = 0, count = size(); index < count; ++index) {
    if (from_stored(load(buffer().slots()[index])) == object) return index;
  }
  return at_end;
}

}  // namespace ftgc::detail
