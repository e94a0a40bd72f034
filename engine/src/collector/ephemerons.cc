#include "collector/ephemerons.h"

#include <ftgc/detail/container.h>

#include "lifetime/annex.h"

namespace ftgc::detail {
namespace {

constinit uint64_t examination = 0;

bool is_member(const Watcher& watcher) { return watcher.examination == examination; }

// A map that is being made or destroyed is not traced, and its values count as held from outside.
template <class Visit>
void for_each_entry(Header* key, Visit visit) {
  if (!ephemerons_exist || !key->has(flag::annexed)) return;
  for_each_watch(key, [&](const Watch& watch) {
    Header* const value = from_stored(watch.value.load(std::memory_order_relaxed));
    Header* const map = watch.watcher->container;
    if (value != nullptr && map != nullptr && map->has(flag::live)) visit(*watch.watcher, value);
  });
}

}  // namespace

void forget_member_containers() noexcept { ++examination; }

void note_member_containers(const Type& type, Objects containers) noexcept {
  for (Header* container : containers) type.watcher(container).examination = examination;
}

void for_each_member_container(PageSet set, absl::FunctionRef<void(Header*)> visit) noexcept {
  for (const Extent& extent : set) {
    if (extent.type->watcher == nullptr || extent.members == 0) continue;
    for_each_live(*extent.page, [&](Header* container) {
      if (is_member(extent.type->watcher(container))) visit(container);
    });
  }
}

void for_each_value_of(Header* key, absl::FunctionRef<void(Header*)> visit) noexcept {
  for_each_entry(key, [&](const Watcher& /*map*/, Header* value) { visit(value); });
}

void for_each_outside_value(PageSet set, bool (*wanted)(Mark),
                            absl::FunctionRef<void(Header*)> visit) noexcept {
  if (!ephemerons_exist) return;
  for_each_marked(set, wanted, having(flag::annexed), [&](Header* key) {
    for_each_entry(key, [&](const Watcher& map, Header* value) {
      if (!is_member(map)) visit(value);
    });
  });
}

}  // namespace ftgc::detail
