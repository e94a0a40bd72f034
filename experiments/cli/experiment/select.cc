#include "experiments/cli/experiment/select.h"

#include <algorithm>
#include <set>

namespace cli {
namespace {

using Kind = View::Kind;

bool passes(const Point& point, const Choices& where) {
  return std::ranges::all_of(where, [&](const auto& entry) {
    const auto wanted = [&](const std::string& value) { return has(entry.second.values, value); };
    return entry.first == "sweep" ? std::ranges::any_of(point.sweeps, wanted)
                                  : wanted(value_of(point.axes, entry.first));
  });
}

// How many axes only one of the two has; or nothing, if they disagree on one that both have.
std::optional<std::size_t> distance(const Axes& from, const Axes& to, const Names& ignored) {
  std::size_t shared = 0;
  for (const auto& [axis, value] : from) {
    const auto other = to.find(axis);
    if (other == to.end()) continue;
    if (other->second != value && !has(ignored, axis)) return std::nullopt;
    ++shared;
  }
  return from.size() + to.size() - 2 * shared;
}

}  // namespace

Indices select(const Points& points, const Choices& where) {
  Indices chosen;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (passes(points[i], where)) chosen.push_back(i);
  }
  return chosen;
}

Names varying(const Points& points, const Indices& chosen) {
  std::set<std::string> axes;
  for (const std::size_t i : chosen) {
    for (const auto& [one, other] : {std::pair(i, chosen[0]), std::pair(chosen[0], i)}) {
      for (const auto& [axis, value] : points[one].axes) {
        if (value_of(points[other].axes, axis) != value) axes.insert(axis);
      }
    }
  }
  return in_order({axes.begin(), axes.end()});
}

std::vector<Group> group_by(const Points& points, const Indices& chosen, const Names& axes) {
  std::vector<Group> groups;
  std::map<Axes, std::size_t> positions;
  for (const std::size_t i : chosen) {
    const auto [entry, is_new] = positions.emplace(only(points[i].axes, axes), groups.size());
    if (is_new) groups.push_back({entry->first, {}});
    groups[entry->second].members.push_back(i);
  }
  return groups;
}

Baselines::Baselines(const Points& points, const Choices& versus) : points_(points) {
  if (versus.empty()) return;
  for (const auto& [axis, choice] : versus) replaced_.push_back(axis);
  for (const std::size_t i : select(points, versus)) by_work_[work_of(i)].push_back(i);
}

// A size that one point sets and another leaves alone is different work, unless the workloads
// differ too, and with them the parameters.
Axes Baselines::work_of(std::size_t point) const {
  if (has(replaced_, "workload")) return {};
  Axes work = points_[point].axes;
  std::erase_if(work, [&](const auto& entry) {
    return !is_work_axis(entry.first) || has(replaced_, entry.first);
  });
  return work;
}

Indices Baselines::of(std::size_t point) const {
  const auto candidates = by_work_.find(work_of(point));
  if (candidates == by_work_.end()) return {};
  Indices found;
  for (const Group& group : group_by(points_, candidates->second, replaced_)) {
    std::map<std::size_t, Indices> by_distance;
    for (const std::size_t i : group.members) {
      if (const auto apart = distance(points_[point].axes, points_[i].axes, replaced_)) {
        by_distance[*apart].push_back(i);
      }
    }
    if (by_distance.empty()) continue;
    const Indices& nearest = by_distance.begin()->second;
    found.insert(found.end(), nearest.begin(), nearest.end());
  }
  return found;
}

Baselines uncollected(const Points& points) { return {points, {{"policy", {{"none"}}}}}; }

Indices subjects(const Points& points, const View& view) {
  Indices chosen = select(points, view.where);
  if (view.kind == Kind::table) return chosen;
  const Baselines baselines(points, view.versus);
  // A curve of speed-ups starts from itself, but a bar of length 1 is noise.
  const bool keep_itself = view.kind == Kind::scatter || view.kind == Kind::best ||
                           (view.kind != Kind::bars && view.versus.contains(view.along));
  std::erase_if(chosen, [&](std::size_t i) {
    if (!view.along.empty() && !points[i].axes.contains(view.along)) return true;
    if (view.versus.empty()) return false;
    const Indices others = baselines.of(i);
    return others.empty() || (others == Indices{i} && !keep_itself);
  });
  return chosen;
}

Names compared_axes(const Points& points, const Indices& chosen, const View& view) {
  Names axes = {view.along};
  if (view.along != "runtime" && view.along != "policy") return axes;
  for (const std::string& axis : varying(points, chosen)) {
    const auto lacks = [&](std::size_t i) { return !points[i].axes.contains(axis); };
    if (is_engine_axis(axis) && std::ranges::any_of(chosen, lacks)) axes.push_back(axis);
  }
  return axes;
}

std::vector<Group> rows(const Points& points, const View& view) {
  const Indices chosen = subjects(points, view);
  const bool is_figure =
      view.kind == Kind::lines || view.kind == Kind::bars || view.kind == Kind::scatter;
  if (is_figure) return group_by(points, chosen, view.each);
  return group_by(points, chosen,
                  without(varying(points, chosen), compared_axes(points, chosen, view)));
}

}  // namespace cli
