#include <algorithm>
#include <stdexcept>

#include <absl/strings/str_format.h>
#include <ftgc/inspect.h>

#include "inspect/graph.h"

namespace ftgc {
namespace {

const char* explain(Reason reason) {
  switch (reason) {
    case Reason::outside: return "is held from outside the heap";
    case Reason::immortal: return "is immortal";
    case Reason::frozen: return "is frozen, so no collection frees it";
    case Reason::queued:
      return "is queued to its owner, and waits for a safepoint that may run deaths";
    case Reason::deferred: return "has deferred counts, and waits for a collection";
    case Reason::cycle: return "is in an unreachable cycle, and waits for a collection";
    case Reason::none: break;
  }
  return "is held by nothing but the caller's reference";
}

bool refers_to(const HeapGraph& graph, NodeId source, NodeId target) {
  return std::ranges::any_of(graph.edges_of(source), [&](const HeapEdge& edge) {
    return edge.kind == EdgeKind::strong && edge.target == target;
  });
}

}  // namespace

WhyAlive detail::why_alive(Header* const& reference) {
  Header* const object = reference;
  if (object == nullptr) return {};
  const HeapGraph graph = take_graph("why_alive()", &reference);
  const NodeId node = find_node(graph, object);
  if (node == no_node) {
    throw std::logic_error("ftgc: why_alive() needs an object whose constructor has ended");
  }

  const Paths paths(graph);
  WhyAlive answer{.reason = paths.reason(node), .path = {}};
  for (const NodeId step : paths.to(node)) {
    const NodeId parent = paths.parent(step);
    answer.path.push_back({graph.type_name(step), graph.nodes[step].address,
                           parent != no_node && !refers_to(graph, parent, step)});
  }
  return answer;
}

std::string WhyAlive::to_string() const {
  if (path.empty()) return "null\n";
  std::string text =
      absl::StrFormat("%s at %#x %s\n", path[0].type_name, path[0].address, explain(reason));
  for (const Step& step : std::span(path).subspan(1)) {
    absl::StrAppendFormat(&text, "  -> %s at %#x%s\n", step.type_name, step.address,
                          step.through_ephemeron ? ", as a value in a WeakKeyMap" : "");
  }
  return text;
}

}  // namespace ftgc
