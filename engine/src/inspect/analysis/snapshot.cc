// V8's format: flat arrays of numbers, described by a header. Node 0 is the root. Beneath it stands
// a synthetic node for each reason that some object has, and beneath those the roots of the heap.
#include <array>
#include <ostream>
#include <utility>

#include <absl/strings/str_cat.h>
#include <ftgc/heap_analysis.h>

#include "base/json.h"
#include "inspect/analysis/digraph.h"

namespace ftgc {
namespace {

// DevTools looks up several of these types by name, so the lists are V8's, whole.
constexpr const char* header =
    R"({"snapshot":{"meta":{"node_fields":["type","name","id","self_size","edge_count"],)"
    R"("node_types":[["hidden","array","string","object","code","closure","regexp","number",)"
    R"("native","synthetic","concatenated string","sliced string","symbol","bigint",)"
    R"("object shape"],"string","number","number","number"],)"
    R"("edge_fields":["type","name_or_index","to_node"],)"
    R"("edge_types":[["context","element","property","internal","hidden","shortcut","weak"],)"
    R"("string_or_number","node"]},)";
constexpr size_t node_width = 5;
constexpr unsigned object_node = 3, synthetic_node = 9;
constexpr unsigned element_edge = 1, internal_edge = 3, weak_edge = 6;

// The strings that precede the names of types. The first are by Reason.
constexpr std::array labels = {
    "(held from outside)",  "(immortal)", "(frozen)", "(queued)", "(deferred)",
    "(unreachable cycles)", "(not held)", "(root)",   "weak",     "value in a WeakKeyMap"};
constexpr NodeId reasons = static_cast<NodeId>(Reason::none) + 1;
constexpr unsigned root_label = reasons, weak_label = reasons + 1, value_label = reasons + 2;

class Writer {
 public:
  Writer(const HeapGraph& graph, std::ostream& out)
      : graph_(graph),
        out_(out),
        paths_(graph),
        roots_(reasons,
               [&](auto add) {
                 for (NodeId node = 0; node < graph.size(); ++node) {
                   if (paths_.parent(node) == no_node)
                     add(static_cast<NodeId>(paths_.reason(node)), node);
                 }
               }),
        values_(graph.size(), [&](auto add) {
          detail::for_each_edge(graph, [&](NodeId map, const HeapEdge& edge) {
            const NodeId keeper = paths_.keeper(map, edge);
            if (edge.kind == EdgeKind::ephemeron && keeper != no_node) add(keeper, edge.target);
          });
        }) {
    for (NodeId reason = 0; reason < reasons; ++reason) {
      if (!roots_[reason].empty()) groups_.push_back(reason);
    }
  }

  void write() {
    size_t edges = groups_.size() + graph_.edges.size();
    for (const NodeId reason : groups_) edges += roots_[reason].size();
    for (NodeId node = 0; node < graph_.size(); ++node) edges += values_[node].size();
    absl::StrAppend(&text_, header, R"("node_count":)", place_of(graph_.size()),
                    R"(,"edge_count":)", edges, R"(,"trace_function_count":0})");
    array("nodes", &Writer::write_nodes);
    array("edges", &Writer::write_edges);
    array("strings", &Writer::write_strings);
    out_ << text_ << "}\n";
  }

 private:
  [[nodiscard]] size_t place_of(NodeId node) const { return 1 + groups_.size() + node; }

  void write_nodes() {
    size_t id = 1;  // odd, as V8's are
    const auto node = [&](unsigned type, size_t name, size_t size, size_t edges) {
      record(type, ",", name, ",", std::exchange(id, id + 2), ",", size, ",", edges);
    };
    node(synthetic_node, root_label, 0, groups_.size());
    for (const NodeId reason : groups_) node(synthetic_node, reason, 0, roots_[reason].size());
    for (NodeId at = 0; at < graph_.size(); ++at) {
      node(object_node, labels.size() + graph_.nodes[at].type, graph_.nodes[at].size,
           graph_.edges_of(at).size() + values_[at].size());
    }
  }

  void write_edges() {
    const auto edge = [&](unsigned type, size_t name_or_index, size_t place) {
      record(type, ",", name_or_index, ",", place * node_width);
    };
    for (size_t index = 0; index < groups_.size(); ++index) edge(element_edge, index, 1 + index);
    for (const NodeId reason : groups_) {
      size_t index = 0;
      for (const NodeId root : roots_[reason]) edge(element_edge, index++, place_of(root));
    }
    for (NodeId node = 0; node < graph_.size(); ++node) {
      size_t index = 0;
      for (const HeapEdge& field : graph_.edges_of(node)) {
        if (field.kind == EdgeKind::strong) {
          edge(element_edge, index++, place_of(field.target));
        } else {
          edge(weak_edge, field.key != no_node ? value_label : weak_label, place_of(field.target));
        }
      }
      for (const NodeId value : values_[node]) edge(internal_edge, value_label, place_of(value));
    }
  }

  void write_strings() {
    for (const char* label : labels) record(detail::json_string(label));
    for (const std::string& name : graph_.type_names) record(detail::json_string(name));
  }

  void array(const char* name, void (Writer::*write_records)()) {
    absl::StrAppend(&text_, ",\n\"", name, "\":[");
    separator_ = "";
    (this->*write_records)();
    text_ += ']';
  }

  void record(const auto&... pieces) {
    absl::StrAppend(&text_, std::exchange(separator_, ",\n"), pieces...);
    if (text_.size() < size_t{1} << 16) return;
    out_ << text_;
    text_.clear();
  }

  const HeapGraph& graph_;
  std::ostream& out_;
  Paths paths_;
  detail::Digraph roots_;       // by reason
  detail::Digraph values_;      // of ephemerons, by keeper
  std::vector<NodeId> groups_;  // the reasons that have roots
  std::string text_;
  const char* separator_ = "";
};

}  // namespace

void write_snapshot(const HeapGraph& graph, std::ostream& out) { Writer(graph, out).write(); }

}  // namespace ftgc
