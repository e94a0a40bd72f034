#include "experiments/cli/lab/answers.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <ftgc/generational.h>
#include <ftgc/heap_analysis.h>

namespace cli::lab {
namespace {

std::string holders_of(const Picture& picture, int id) {
  std::vector<std::string> holders;
  for (const Tag& tag : picture.tags) {
    if (tag.target != id || tag.kind == Tag::weak_name) continue;
    holders.push_back(tag.kind == Tag::action ? "an on_death action" : tag.text);
  }
  return absl::StrJoin(holders, ", ");
}

std::string explain(ftgc::Reason reason, const Picture& picture, int root) {
  switch (reason) {
    case ftgc::Reason::outside: return "held by " + holders_of(picture, root);
    case ftgc::Reason::immortal: return "immortal";
    case ftgc::Reason::frozen: return "frozen";
    case ftgc::Reason::deferred: return "deferred, until a collection";
    default: return "unreachable, until a collection";
  }
}

}  // namespace

std::string count_of(const Figure& figure) {
  return figure.label +
         (figure.facts.immortal ? ": immortal" : absl::StrCat(": count ", figure.count()));
}

std::string counts_of(const Figure& figure) {
  if (figure.facts.immortal) return count_of(figure);
  return absl::StrCat(figure.label, ": ", figure.facts.owner != 0 ? "owner " : "", figure.owner,
                      ", local ", figure.facts.local, ", shared ", figure.facts.shared);
}

std::string why_alive(const Picture& picture, int id) {
  std::map<ftgc::NodeId, int> ids;
  for (const auto& [each, figure] : picture.figures) ids[figure.node] = each;
  const ftgc::Paths paths(picture.graph);
  const ftgc::NodeId node = picture.figures.at(id).node;
  // Where a path into a dead cycle starts depends on addresses, and says nothing.
  const bool garbage = paths.reason(node) == ftgc::Reason::cycle;
  const std::vector<ftgc::NodeId> path = garbage ? std::vector{node} : paths.to(node);
  std::vector<std::string> labels;
  labels.reserve(path.size());
  for (const ftgc::NodeId step : path) labels.push_back(picture.figures.at(ids.at(step)).label);
  return explain(paths.reason(node), picture, ids.at(path.front())) + ": " +
         absl::StrJoin(labels, " -> ");
}

std::vector<std::string> every_object(const Picture& picture) {
  std::vector<std::string> lines;
  for (const auto& [id, figure] : picture.figures) {
    std::string line = count_of(figure);
    if (const std::string holders = holders_of(picture, id); !holders.empty())
      line += "; held by " + holders;
    for (const Arrow& arrow : figure.arrows) {
      absl::StrAppend(&line, "; ", arrow.label, arrow.label.empty() ? "" : " ",
                      arrow.kind == ftgc::EdgeKind::weak ? "~> " : "-> ",
                      picture.figures.at(arrow.target).label);
    }
    if (figure.facts.frozen && !figure.facts.immortal) line += "; frozen";
    if (figure.look == Look::unreachable) line += "; unreachable";
    lines.push_back(line);
  }
  if (lines.empty()) lines.emplace_back("no objects");
  return lines;
}

std::vector<std::string> generations(const Picture& picture) {
  const auto counts = ftgc::generational::get_count();
  std::vector<std::string> lines;
  for (std::size_t age = 0; age < counts.size(); ++age) {
    std::string line = absl::StrCat("generation ", age, ", count ", counts[age], ":");
    for (const auto& [id, figure] : picture.figures) {
      if (figure.is_collectable() && figure.facts.age == age) line += " " + figure.label;
    }
    lines.push_back(line);
  }
  return lines;
}

}  // namespace cli::lab
