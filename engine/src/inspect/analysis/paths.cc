#include <algorithm>
#include <optional>

#include <ftgc/heap_analysis.h>

#include "inspect/analysis/components.h"
#include "inspect/analysis/digraph.h"

namespace ftgc {

// Breadth first, in waves. Each starts from roots with a weaker reason than the last had, and
// reaches only what is left.
class Paths::Search {
 public:
  Search(const HeapGraph& graph, Paths& paths)
      : graph_(graph), paths_(paths), entries_(graph.size(), [&](auto add) {
          detail::for_each_edge(graph, [&](NodeId map, const HeapEdge& edge) {
            if (edge.kind == EdgeKind::ephemeron) add(edge.key, Entry{map, edge.target});
          });
        }) {}

  void run() {
    for (NodeId node = 0; node < graph_.size(); ++node) {
      const HeapNode& object = graph_.nodes[node];
      if (object.immortal) {
        reach(node, no_node, Reason::immortal);
      } else if (object.outside > 0) {
        reach(node, no_node, Reason::outside);
      }
    }
    spread();
    if (queue_.size() != graph_.size()) explain_the_rest();
  }

 private:
  struct Entry {
    NodeId map;
    NodeId value;
  };

  // In this order an object comes after all that hold it, unless they share a cycle. So one that is
  // still not reached at its turn has to be its own reason.
  void explain_the_rest() {
    const detail::Components components(graph_);
    const auto start_from = [&](auto reason_for) {
      for (const NodeId node : components.order) {
        if (reached(node)) continue;
        const std::optional<Reason> reason =
            reason_for(graph_.nodes[node], components.on_cycle[node]);
        if (!reason) continue;
        reach(node, no_node, *reason);
        spread();
      }
    };
    start_from([](const HeapNode& object, bool on_cycle) {
      const bool stuck = object.frozen && (on_cycle || object.deferred);
      return stuck ? std::optional(Reason::frozen) : std::nullopt;
    });
    start_from([](const HeapNode& object, bool /*on_cycle*/) {
      return object.queued ? std::optional(Reason::queued) : std::nullopt;
    });
    start_from([](const HeapNode& object, bool on_cycle) {
      if (on_cycle) return Reason::cycle;
      return object.deferred ? Reason::deferred : Reason::none;
    });
  }

  [[nodiscard]] bool reached(NodeId node) const { return paths_.waves_[node] != no_node; }

  void reach(NodeId node, NodeId parent, Reason reason) {
    if (reached(node)) return;
    paths_.parents_[node] = parent;
    paths_.reasons_[node] = reason;
    paths_.waves_[node] = wave_;
    queue_.push_back(node);
  }

  // A value is reached from whichever of its map and its key is done last.
  void spread() {
    for (; next_ < queue_.size(); ++next_) {
      const NodeId node = queue_[next_];
      const Reason reason = paths_.reasons_[node];
      done_[node] = true;
      for (const HeapEdge& edge : graph_.edges_of(node)) {
        if (edge.kind == EdgeKind::strong ||
            (edge.kind == EdgeKind::ephemeron && done_[edge.key])) {
          reach(edge.target, node, reason);
        }
      }
      for (const Entry& entry : entries_[node]) {
        if (done_[entry.map]) reach(entry.value, node, reason);
      }
    }
    ++wave_;
  }

  const HeapGraph& graph_;
  Paths& paths_;
  detail::Rows<Entry> entries_;  // by key
  std::vector<bool> done_ = std::vector<bool>(graph_.size());
  std::vector<NodeId> queue_;
  size_t next_ = 0;
  uint32_t wave_ = 0;
};

Paths::Paths(const HeapGraph& graph)
    : parents_(graph.size(), no_node), waves_(graph.size(), no_node), reasons_(graph.size()) {
  Search(graph, *this).run();
}

std::vector<NodeId> Paths::to(NodeId node) const {
  std::vector<NodeId> path;
  for (; node != no_node; node = parents_[node]) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

NodeId Paths::keeper(NodeId source, const HeapEdge& edge) const noexcept {
  if (edge.kind == EdgeKind::weak) return no_node;
  const bool by_key = edge.kind == EdgeKind::ephemeron && waves_[edge.key] >= waves_[source];
  const NodeId holder = by_key ? edge.key : source;
  return reachable(edge.target) && !reachable(holder) ? no_node : holder;
}

}  // namespace ftgc
