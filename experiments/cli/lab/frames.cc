#include "experiments/cli/lab/frames.h"

#include <absl/strings/str_cat.h>
#include <ftgc/heap_analysis.h>

#include <algorithm>

namespace cli::lab {
namespace {

// Objects that a collection does not examine are drawn faint.
Picture with_counts(Picture picture, int generation) {
  for (auto& [id, figure] : picture.figures) {
    const bool examined = figure.is_collectable() && figure.facts.age <= generation;
    figure.look = examined ? Look::plain : Look::ignored;
    if (examined) figure.badge = absl::StrCat("count ", figure.count());
  }
  return picture;
}

Picture after_subtraction(Picture picture) {
  std::map<int, int64_t> inside;
  for (const auto& [id, figure] : picture.figures) {
    for (const Arrow& arrow : figure.arrows) {
      if (figure.look != Look::ignored && arrow.kind != ftgc::EdgeKind::weak)
        ++inside[arrow.target];
    }
  }
  for (auto& [id, figure] : picture.figures) {
    if (figure.look == Look::ignored) continue;
    const int64_t left = figure.count() - inside[id];
    figure.badge = absl::StrCat(figure.count(), " − ", inside[id], " = ", left);
    if (left > 0) figure.look = Look::root;
  }
  return picture;
}

Picture after_marking(Picture picture) {
  // To a collection, an older object is as a frozen one: what it refers to is held from outside.
  for (const auto& [id, figure] : picture.figures) {
    if (figure.look == Look::ignored && !figure.is_leaf())
      picture.graph.nodes[figure.node].frozen = true;
  }
  const ftgc::Paths paths(picture.graph);
  for (auto& [id, figure] : picture.figures) {
    if (figure.look == Look::ignored) continue;
    const bool marked = paths.reachable(figure.node);
    figure.look = marked ? Look::marked : Look::unreachable;
    figure.badge = marked ? "marked" : "unreachable";
  }
  return picture;
}

Picture after_finalizers(Picture picture, const Step& step) {
  const auto doomed = [&](int id) {
    return id != 0 && picture.figures.at(id).look == Look::unreachable;
  };
  for (Tag& tag : picture.tags) {
    if (tag.kind == Tag::weak_name && doomed(tag.target)) tag.target = 0;
  }
  for (auto& [id, figure] : picture.figures) {
    std::erase_if(figure.arrows, [&](const Arrow& arrow) {
      return arrow.kind == ftgc::EdgeKind::weak && doomed(arrow.target);
    });
    figure.badge = doomed(id) && std::ranges::count(step.mourned, id) != 0 ? "finalized" : "";
  }
  return picture;
}

// The heap afterwards, with the dead put back as they were.
Picture after_revival(const Picture& finalized, const Step& step) {
  Picture picture = step.after;
  for (const auto& [id, old] : finalized.figures) {
    const auto [entry, dead] = picture.figures.emplace(id, old);
    Figure& figure = entry->second;
    const bool revived = !dead && old.look == Look::unreachable;
    figure.look = revived ? Look::revived : old.look;
    figure.badge = revived ? "revived" : "";
  }
  return picture;
}

// The heap afterwards, with an outline where each of the dead was.
Picture with_outlines(const Picture& before, const Picture& after) {
  Picture picture = after;
  for (auto [id, figure] : before.figures) {
    if (figure.facts.immortal) continue;
    figure.look = Look::freed;
    figure.arrows.clear();
    picture.figures.emplace(id, std::move(figure));
  }
  return picture;
}

}  // namespace

std::vector<Frame> frames_of(const Picture& before, const Step& step) {
  Frame last{.line = step.line,
             .title = step.source,
             .output = step.output,
             .picture = with_outlines(before, step.after)};
  if (step.collections.size() != 1) return {std::move(last)};

  std::vector<Frame> frames;
  const auto add = [&](const char* phase, Picture picture, const char* caption) {
    frames.push_back({step.line, step.source, phase, caption, {}, std::move(picture)});
  };
  add("counts", with_counts(before, step.collections[0].generation),
      "The world stops. The collection starts from the count of each object that it examines.");
  add("subtracted", after_subtraction(frames.back().picture),
      "Each reference from one examined object to another is subtracted. What is left comes from "
      "outside.");
  add("marked", after_marking(frames.back().picture),
      "All that those roots lead to is marked. The rest is unreachable.");
  add("finalizers", after_finalizers(frames.back().picture, step),
      "Weak references to the unreachable go null. Then their actions and finalizers run.");
  add("revival", after_revival(frames.back().picture, step),
      "Whatever a finalizer made reachable again is spared, with all that it leads to.");
  last.phase = "freed";
  last.caption = "The rest is freed, and the survivors are promoted.";
  frames.push_back(std::move(last));
  return frames;
}

}  // namespace cli::lab
