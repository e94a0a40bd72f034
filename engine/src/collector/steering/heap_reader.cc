#include "collector/steering/heap_reader.h"

#include <algorithm>
#include <new>
#include <utility>

#include "collector/ephemerons.h"
#include "collector/workers.h"
#include "counting/total.h"
#include "lifetime/annex.h"
#include "memory/generations.h"

namespace ftgc::detail {
namespace {

// The buffers only grow, which spares filling them before each use.
template <class T>
T* room_for(std::vector<T>& buffer, size_t size) {
  if (buffer.size() < size) buffer.resize(std::max(size, 2 * buffer.size()));
  return buffer.data();
}

}  // namespace

Page* find_page(PageId id) noexcept {
  if (id >= arena().usable_slices()) return nullptr;
  Page& page = arena().space().pages[id];
  return has_candidates(page) ? &page : nullptr;
}

std::vector<ObjectId> roots_of(PageSet set) noexcept {
  const ObjectIdMap ids;
  std::vector<ObjectId> roots;
  try {
    for_each_marked(
        set, is_grey, [](const Extent& extent) { return extent.members != 0; },
        [&](Header* root) { roots.push_back(ids.id_of(root)); });
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): they are only hints
  }
  return roots;
}

ObjectIds HeapReader::objects(PageId id, int min_age) {
  const Page* const page = find_page(id);
  if (page == nullptr) return {};
  const Type type = *page->type;
  const ObjectIdMap ids = ids_;
  ObjectId* const begin = room_for(objects_, page->formatted);
  ObjectId* next = begin;
  Header* const end = cell_at(*page, page->formatted);
  for (Header* cell = page->first; cell != end; cell = advance(cell, type.cell_size)) {
    const uint32_t shared = cell->shared().load(std::memory_order_relaxed);
    if (is_candidate(type, shared) && age_of(shared) >= min_age) *next++ = ids.id_of(cell);
  }
  return {begin, next};
}

int HeapReader::age(ObjectId id) const {
  Header* const object = ids_.find(id);
  return object != nullptr ? age_of(object->shared().load(std::memory_order_relaxed)) : -1;
}

std::span<const int64_t> HeapReader::counts(ObjectIds ids) {
  int64_t* const counts = room_for(counts_, ids.size());
  std::ranges::transform(ids, counts, [this](ObjectId id) {
    Header* const object = ids_.find(id);
    return object != nullptr ? total_count(object) : 0;
  });
  return {counts, ids.size()};
}

Objects HeapReader::find_all(ObjectIds ids) {
  const ObjectIdMap map = ids_;
  Header** const begin = room_for(found_, ids.size());
  Header** next = begin;
  for (const ObjectId id : ids) map.prefetch(id);
  for (const ObjectId id : ids) {
    if (Header* object = map.find(id)) *next++ = object;
  }
  return {begin, next};
}

ObjectIds HeapReader::edges(ObjectIds ids, Edges kind) {
  const Objects objects = find_all(ids);  // first, since the ids may be the last answer
  edge_count_ = 0;
  kind_ = kind;

  Tracer tracer(*this, TraceMode::read);
  trace_mixed(objects, tracer);
  tracer.flush();
  self.tracing = &HeapForbidden::policy;
  if (kind == Edges::all && ephemerons_exist) {
    for (Header* key : objects)
      for_each_value_of(key, [&](Header* value) { consume({&value, 1}); });
  }
  if (std::exchange(out_of_memory_, false)) throw std::bad_alloc();
  return {edges_.data(), edge_count_};
}

void HeapReader::consume(Objects targets) noexcept {
  try {
    const ObjectIdMap ids = ids_;
    std::ranges::transform(targets, room_for(edges_, edge_count_ + targets.size()) + edge_count_,
                           [&](Header* target) { return ids.id_of(target); });
    edge_count_ += targets.size();
  } catch (const std::bad_alloc&) {
    out_of_memory_ = true;
  }
}

}  // namespace ftgc::detail
