#include "experiments/cli/lab/picture.h"

#include <ftgc/inspect.h>

#include <set>

#include "experiments/cli/lab/stage.h"

namespace cli::lab {
namespace {

std::string owner_of(const Stage& stage, const ftgc::HeapNode& node) {
  if (node.immortal) return "immortal";
  if (node.deferred) return "deferred";
  return node.owner == 0 ? "merged" : stage.thread_names.at(node.owner);
}

std::vector<Tag> tags_of(const Stage& stage) {
  std::vector<Tag> tags;
  for (const Slots& scope : stage.scopes) {
    for (const auto& [name, slot] : scope) {
      if (slot.strong) {
        tags.push_back({name, Tag::name, stage.identity(slot.strong.get()).id});
      } else {
        const Value target = slot.weak.lock();
        tags.push_back({name, Tag::weak_name, target ? stage.identity(target.get()).id : 0});
      }
    }
  }
  for (const Action& action : stage.actions) {
    if (!action.cleanup.alive()) continue;
    for (const ftgc::Object* object : action.captured) {
      tags.push_back({"on_death", Tag::action, stage.identity(object).id});
    }
  }
  return tags;
}

// The edges are the engine's. The scene only lends them the names of its fields and keys.
std::vector<Arrow> arrows_of(const ftgc::HeapGraph& graph, ftgc::NodeId node,
                             std::vector<Link> links, const std::map<ftgc::NodeId, int>& ids) {
  std::vector<Arrow> arrows;
  for (const ftgc::HeapEdge& edge : graph.edges_of(node)) {
    const auto link = std::ranges::find_if(links, [&](const Link& each) {
      return each.weak == (edge.kind == ftgc::EdgeKind::weak) &&
             ftgc::find_node(graph, each.target) == edge.target;
    });
    arrows.push_back({ids.at(edge.target), link != links.end() ? link->label : "key", edge.kind});
    if (link != links.end()) links.erase(link);
  }
  std::ranges::sort(arrows, {},
                    [](const Arrow& arrow) { return std::tie(arrow.target, arrow.label); });
  return arrows;
}

void hide_unused_constants(const Stage& stage, Picture& picture) {
  std::set<int> used;
  for (const Tag& tag : picture.tags) used.insert(tag.target);
  for (const auto& [id, figure] : picture.figures) {
    for (const Arrow& arrow : figure.arrows) used.insert(arrow.target);
  }
  for (const auto& [object, identity] : stage.identities) {
    if (identity.constant && !used.contains(identity.id)) picture.figures.erase(identity.id);
  }
}

}  // namespace

Picture take_picture(const Stage& stage) {
  Picture picture{ftgc::heap_graph(), {}, tags_of(stage)};
  const ftgc::HeapGraph& graph = picture.graph;
  std::map<ftgc::NodeId, int> ids;
  for (const auto& [object, identity] : stage.identities) {
    ids[ftgc::find_node(graph, object)] = identity.id;
  }
  const ftgc::Paths paths(graph);
  for (const auto& [object, identity] : stage.identities) {
    const ftgc::NodeId node = ftgc::find_node(graph, object);
    if (node == ftgc::no_node) continue;
    picture.figures[identity.id] = {
        .label = identity.label,
        .form = identity.form,
        .node = node,
        .facts = graph.nodes[node],
        .owner = owner_of(stage, graph.nodes[node]),
        .arrows = arrows_of(graph, node, stage.links(object), ids),
        .look = paths.reachable(node) ? Look::plain : Look::unreachable,
    };
  }
  hide_unused_constants(stage, picture);
  return picture;
}

}  // namespace cli::lab
