// The shapes of garbage that a policy is most likely to miss.
#include <algorithm>
#include <array>

#include "experiments/cli/policies/checks/batch.h"
#include "experiments/cli/policies/checks/verdict.h"

namespace cli::checks {
namespace {

using ftgc::Ref;
using Map = ftgc::WeakKeyMap<ftgc::Object, ftgc::Object>;

template <size_t bytes>
struct Large : Link {
  using Link::Link;
  std::array<std::byte, bytes> padding;
};

struct Fan : Link {
  using Link::Link;
  void trace(ftgc::Tracer& visit) { visit(next, other, spokes); }

  Links spokes;
};

void small_cycles(Batch& batch) {
  for (int i = 0; i < 5000; ++i) {
    const Ref<Link> cycle = batch.make_ring(1 + batch.random.below(6));
    if (batch.random.chance(0.5)) cycle->other = batch.make<Member>();
    batch.hold(cycle);
  }
}

// Each cycle is garbage only together with all those before it.
void chain(Batch& batch, const std::function<void(Links&)>& arrange) {
  Links cycles(3000);
  for (Ref<Link>& cycle : cycles) cycle = batch.make_ring(2);
  arrange(cycles);
  for (size_t i = 1; i < cycles.size(); ++i) cycles[i - 1]->other = cycles[i];
  batch.hold(cycles.front());
}

// Each value holds the next key, and the last the first. Only the map's entries join them.
template <class Key>
void ring_of_entries(Batch& batch, Map& map, size_t length) {
  std::vector<Ref<Key>> keys(length);
  for (Ref<Key>& key : keys) key = batch.make<Key>();
  batch.random.shuffle(keys);
  for (size_t i = 0; i < length; ++i) {
    const Ref<Link> value = batch.make();
    value->other = keys[(i + 1) % length];
    map.set(keys[i], value);
  }
  batch.hold(keys.front());
}

}  // namespace

std::string young_garbage(const Terms& terms) { return free_when_young(terms, small_cycles); }

std::string old_garbage(const Terms& terms) {
  // Each batch also closes cycles through objects of the one before, and so across ages.
  Links elders;
  int batches = 0;
  return free_at_every_age(terms, [&](Batch& batch) {
    small_cycles(batch);
    for (const Ref<Link>& elder : elders) batch.hold(Batch::close_ring({elder, batch.make()}));
    elders = ++batches < 3 ? batch.make_links(500) : Links();
  });
}

std::string chains(const Terms& terms) {
  return free_at_every_age(terms, [](Batch& batch) {
    chain(batch, [](Links& /*in address order*/) {});
    chain(batch, [](Links& cycles) { std::ranges::reverse(cycles); });
    chain(batch, [&](Links& cycles) { batch.random.shuffle(cycles); });
  });
}

std::string ring(const Terms& terms) {
  return free_at_every_age(terms, [](Batch& batch) {
    Links links = batch.make_links(100'000);
    batch.random.shuffle(links);
    batch.hold(Batch::close_ring(links));
  });
}

std::string ephemerons(const Terms& terms) {
  const auto map = ftgc::make<Map>();
  const auto live_key = ftgc::make<Map>();
  map->set(live_key, ftgc::make<Map>());

  const std::string seen = free_at_every_age(terms, [&](Batch& batch) {
    for (int i = 0; i < 300; ++i) {
      ring_of_entries<Link>(batch, *map, 1 + batch.random.below(3));
      ring_of_entries<Member>(batch, *map, 1 + batch.random.below(3));
    }
    ring_of_entries<Link>(batch, *map, 500);

    // Here the key lives, and the map is garbage: only its own value refers to it.
    const auto dying_map = ftgc::make<Map>();
    const Ref<Link> value = batch.make();
    value->other = dying_map;
    dying_map->set(live_key, value);
    batch.hold(dying_map);
  });
  expect(map->get(live_key) != nullptr, "the value of a live key was freed");
  expect(map->size() == 1, "entries outlived their keys");
  return seen;
}

std::string odd_garbage(const Terms& terms) {
  return free_at_every_age(terms, [](Batch& batch) {
    for (int i = 0; i < 20; ++i) {
      const Ref<Member> leaf = batch.make<Member>();
      const Ref<Link> lone = batch.make();
      const Ref<Link> cycle = batch.make_ring(3);
      for (const Ref<Member>& deferred : {leaf, Ref<Member>(lone), Ref<Member>(cycle)}) {
        ftgc::defer_counts(deferred);
        batch.hold(deferred);
      }
      batch.hold(Batch::close_ring({batch.make<Large<20 * kib>>(), batch.make()}));
    }
    batch.hold(Batch::close_ring({batch.make<Large<300 * kib>>(), batch.make<Large<mib>>()}));

    // Counts around the limits of narrow fields.
    for (const size_t count : {127U, 128U, 129U, 255U, 256U, 257U, 65'535U, 65'536U, 65'537U}) {
      const Ref<Fan> fan = batch.make<Fan>();
      fan->spokes.assign(count, batch.make());
      fan->spokes.front()->other = fan;
      batch.hold(fan);
    }
  });
}

}  // namespace cli::checks
