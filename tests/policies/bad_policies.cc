// A plugin of policies that each make one mistake.
#include <ftgc/policy.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace {

using ftgc::PageInfo;
using ftgc::Pause;

struct NeverDue : ftgc::Policy {
  ftgc::Decision check(const ftgc::Usage& /*usage*/) override { return {}; }
  void plan(Pause& pause) override { pause.propose_everything(); }
};

// Sound, but it lets the heap grow a thousandfold first.
struct Sluggish : NeverDue {
  ftgc::Decision check(const ftgc::Usage& usage) override {
    const bool due = usage.has_grown(usage.baseline_bytes, size_t{24} << 20, 1e5);
    return due ? ftgc::Decision{"growth"} : ftgc::Decision{};
  }
};

template <void (*act)(Pause&)>
struct Planner : ftgc::Policy {
  void plan(Pause& pause) override { act(pause); }
};

template <bool (*wanted)(const PageInfo&)>
void some_pages(Pause& pause) {
  pause.for_each_page([&](const PageInfo& page) {
    if (wanted(page)) pause.propose_page(page.id);
  });
}

bool most(const PageInfo& page) { return page.id % 3 != 0; }
bool small(const PageInfo& page) { return page.object_size < 4096; }
bool no_map(const PageInfo& page) {
  return page.type_name.find("WeakKeyMap") == std::string_view::npos;
}

void young_only(Pause& pause) { pause.propose_generation(0); }

// It proposes every page in turn, but never enough at once for a cycle that spans the heap.
struct InTurns : ftgc::Policy {
  void plan(Pause& pause) override {
    size_t objects = 0;
    auto page = pause.next_page(next);
    for (; page && objects < 90'000; page = pause.next_page(page->end)) {
      pause.propose_page(page->id);
      objects += page->objects;
    }
    next = page ? page->id : 0;
  }

  ftgc::PageId next = 0;
};

void crashes(Pause& /*pause*/) { std::raise(SIGKILL); }  // no core file, and no sanitizer's report
void hangs(Pause& /*pause*/) { std::this_thread::sleep_for(std::chrono::hours(1)); }
void throws(Pause& /*pause*/) { throw std::runtime_error("no plan today"); }
void exits(Pause& /*pause*/) { std::_Exit(0); }

void chatters(Pause& pause) {
  std::puts("planning");
  pause.propose_everything();
}

}  // namespace

FTGC_PLUGIN(registry) {
  registry.add<NeverDue>("never-due", "Never asks for a collection");
  registry.add<Sluggish>("sluggish", "Asks too rarely");
  registry.add<Planner<young_only>>("young-only", "Never looks at a survivor again");
  registry.add<Planner<some_pages<most>>>("skips-pages", "Leaves out a third of the pages");
  registry.add<Planner<some_pages<small>>>("skips-large", "Leaves out large objects");
  registry.add<Planner<some_pages<no_map>>>("skips-maps", "Leaves out each WeakKeyMap");
  registry.add<InTurns>("in-turns", "Takes a part of the heap at a time");
  registry.add<Planner<crashes>>("crashes", "Is ended by a signal");
  registry.add<Planner<hangs>>("hangs", "Never ends its pause");
  registry.add<Planner<throws>>("throws", "Throws in its pause");
  registry.add<Planner<exits>>("exits", "Ends the program as if all were well");
  registry.add<Planner<chatters>>("chatters", "Is sound, and prints to standard output");
}
