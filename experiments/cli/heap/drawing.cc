#include "experiments/cli/heap/drawing.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <map>
#include <set>
#include <stdexcept>
#include <system_error>

#include "experiments/cli/heap/names.h"
#include "experiments/cli/process.h"

namespace cli {
namespace {

std::set<NodeId> choose(const HeapAnalysis& heap, NodeId focus, std::size_t limit) {
  std::set<NodeId> part = {focus};
  for (NodeId node = heap.paths.parent(focus); node != ftgc::no_node && part.size() <= limit / 3;
       node = heap.paths.parent(node)) {
    part.insert(node);
  }
  std::vector<NodeId> queue = {focus};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const ftgc::HeapEdge& edge : heap.graph.edges_of(queue[next])) {
      if (part.size() == limit) return part;
      if (part.insert(edge.target).second) queue.push_back(edge.target);
    }
  }
  return part;
}

// In a label, Graphviz expands both backslash escapes and HTML entities.
std::string label_text(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
}

std::string to_dot(const HeapAnalysis& heap, NodeId focus, const std::set<NodeId>& part) {
  std::string dot = "digraph heap {\n  rankdir=LR\n  node [shape=box, fontname=\"sans-serif\"]\n";
  for (const NodeId node : part) {
    std::map<std::pair<NodeId, bool>, std::size_t> drawn;  // by target, and whether it is weak
    std::size_t left_out = 0;
    for (const ftgc::HeapEdge& edge : heap.graph.edges_of(node)) {
      ++(part.contains(edge.target) ? drawn[{edge.target, edge.kind == ftgc::EdgeKind::weak}]
                                    : left_out);
    }

    std::string label = label_text(name_and_id(heap.graph, node));
    if (!heap.synthetic[node]) {
      absl::StrAppendFormat(&label, "\\n%d bytes, retains %d", heap.graph.nodes[node].size,
                            heap.retained[node]);
    }
    if (left_out != 0) absl::StrAppendFormat(&label, "\\nedges not drawn: %d", left_out);
    absl::StrAppendFormat(&dot, "  n%d [label=\"%s\"%s%s]\n", node, label,
                          heap.synthetic[node] ? ", shape=ellipse" : "",
                          node == focus ? ", style=filled, fillcolor=lightyellow" : "");
    for (const auto& [edge, count] : drawn) {
      absl::StrAppendFormat(&dot, "  n%d -> n%d [style=%s%s]\n", node, edge.first,
                            edge.second ? "dashed" : "solid",
                            count > 1 ? absl::StrFormat(", label=\"×%d\"", count) : "");
    }
  }
  return dot + "}\n";
}

std::string run_graphviz(const std::string& dot, const std::string& format) {
  Outcome outcome;
  try {
    outcome = run_process({"dot", "-T" + format}, std::chrono::minutes(1),
                          {.input = dot, .capture_errors = true});
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        absl::StrFormat("%s. Install Graphviz, or draw to a .dot file", error.what()));
  }
  if (outcome.timed_out) throw std::runtime_error("Graphviz took over a minute: lower --limit");
  if (!outcome.succeeded()) throw std::runtime_error("Graphviz failed: " + outcome.errors);
  return outcome.output;
}

}  // namespace

std::string picture_format(const std::filesystem::path& picture) {
  const std::string extension = absl::AsciiStrToLower(picture.extension().string());
  for (const char* known : {".dot", ".svg", ".png", ".pdf"}) {
    if (extension == known) return extension.substr(1);
  }
  throw std::runtime_error(picture.string() +
                           ": a picture's name ends in .dot, .svg, .png or .pdf");
}

std::string draw(const HeapAnalysis& heap, NodeId focus, std::size_t limit,
                 const std::string& format) {
  const std::string dot = to_dot(heap, focus, choose(heap, focus, limit));
  return format == "dot" ? dot : run_graphviz(dot, format);
}

}  // namespace cli
