#include "inspect/copy.h"

#include <exception>
#include <stdexcept>

#include <absl/container/flat_hash_map.h>
#include <ftgc/counts.h>
#include <ftgc/detail/container.h>
#include <ftgc/detail/keys.h>
#include <ftgc/inspect.h>
#include <ftgc/weak.h>

#include "collector/census.h"
#include "collector/workers.h"
#include "counting/queue.h"
#include "counting/total.h"
#include "lifetime/annex.h"

namespace ftgc::detail {
namespace {

HeapNode describe(Header* object, uint32_t type) {
  const uint32_t shared = object->shared().load(std::memory_order_relaxed);
  HeapNode node{.address = reinterpret_cast<uintptr_t>(object),
                .size = size_of(object),
                .type = type,
                .age = static_cast<uint8_t>(age_of(shared)),
                .immortal = (shared & flag::immortal) != 0,
                .frozen = (shared & flag::frozen) != 0};
  if (node.immortal) return node;

  node.deferred = (shared & flag::deferred) != 0;
  node.queued = (shared & flag::queued) != 0;
  node.outside = total_count(object) - (node.queued ? 1 : 0);
  const Counts parts = counts(object);
  node.owner = parts.owner;
  node.local = parts.local;
  node.shared = node.deferred ? node.outside : parts.shared;  // `counts` assumes a caller's one
  return node;
}

class EdgeReader final : public EdgeSink {
 public:
  explicit EdgeReader(absl::FunctionRef<void(const RawEdge&)> visit) : visit_(visit) {}

  void read_fields(Header* object) noexcept {
    source_ = object;
    trace_objects(type_at(object), {&object, 1}, tracer_);
    tracer_.flush();
  }

  // The entries of weak containers are found from the objects that they watch.
  void read_entries(Header* watched, Header* only_container) noexcept {
    if (!watched->has(flag::annexed)) return;
    for_each_watch(watched, [&](const Watch& watch) {
      Header* const container = watch.watcher->container;
      if (container == nullptr || !container->has(flag::live)) return;
      if (only_container != nullptr && container != only_container) return;
      pass({container, watched, nullptr, EdgeKind::weak});
      pass({container, from_stored(watch.value.load(std::memory_order_relaxed)), watched,
            EdgeKind::ephemeron});
    });
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

  void consume(Objects fields) noexcept override {
    for (Header* field : fields) {
      // A table keeps more than the address in the word of a key.
      const uintptr_t word = __atomic_load_n(reinterpret_cast<uintptr_t*>(field), __ATOMIC_RELAXED);
      pass({source_, KeyCell<Ref<Object>>::object_in(word), field, EdgeKind::strong});
    }
  }

  void consume_weak(const WeakSlot* slot) noexcept override {
    if (slot == nullptr) return;
    pass({source_, slot->target.load(std::memory_order_relaxed), nullptr, EdgeKind::weak});
  }

  // So a WeakKeyMap reports only the values that have lost their keys.
  bool may_be_reachable(Header* /*object*/) const noexcept override { return false; }

 private:
  void pass(const RawEdge& edge) noexcept {
    if (edge.target == nullptr || !edge.target->has(flag::live) || error_) return;
    try {
      visit_(edge);
    } catch (...) {
      error_ = std::current_exception();
    }
  }

  absl::FunctionRef<void(const RawEdge&)> visit_;
  Tracer tracer_{*this, TraceMode::locate};
  Header* source_ = nullptr;
  std::exception_ptr error_;
};

}  // namespace

HeapGraph copy_objects() {
  HeapGraph graph;
  const size_t most = take_census().objects;
  if (most >= no_node) throw std::length_error("ftgc: a HeapGraph holds fewer than 2^32 objects");
  graph.nodes.reserve(most);

  absl::flat_hash_map<const Type*, uint32_t> numbers;
  for_each_object([&](Header* object) {
    const Type& type = type_at(object);
    const auto [entry, added] = numbers.try_emplace(&type, static_cast<uint32_t>(numbers.size()));
    if (added) graph.type_names.emplace_back(type.name);
    graph.nodes.push_back(describe(object, entry->second));
  });

  // These have been merged already, so their headers do not show that a queue holds them.
  for (const Header* object : abandoned_references()) {
    const NodeId node = find_node(graph, object);
    if (node == no_node || graph.nodes[node].immortal) continue;
    graph.nodes[node].queued = true;
    --graph.nodes[node].outside;
  }
  return graph;
}

void for_each_edge(Header* source, absl::FunctionRef<void(const RawEdge&)> visit) {
  if (source != nullptr && !source->has(flag::live)) return;
  EdgeReader reader(visit);
  run_alone([&](Workspace& /*workspace*/) {
    if (source != nullptr) {
      reader.read_fields(source);
      if (type_at(source).watcher == nullptr) return;
    }
    for_each_object([&](Header* object) {
      if (source == nullptr) reader.read_fields(object);
      reader.read_entries(object, source);
    });
  });
  reader.rethrow();
}

}  // namespace ftgc::detail
