#include "experiments/cli/run/shard.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "experiments/cli/experiment/select.h"

namespace cli {
namespace {

using Kind = View::Kind;

class Partition {
 public:
  explicit Partition(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void join(const Indices& members) {
    for (const std::size_t member : members) {
      const std::size_t first = root(members[0]);
      parents_[root(member)] = first;
    }
  }

  // The largest first.
  std::vector<Indices> parts() {
    std::map<std::size_t, Indices> by_root;
    for (std::size_t i = 0; i < parents_.size(); ++i) by_root[root(i)].push_back(i);
    std::vector<Indices> all;
    all.reserve(by_root.size());
    for (auto& [root, members] : by_root) all.push_back(std::move(members));
    std::ranges::stable_sort(all, std::greater{}, &Indices::size);
    return all;
  }

 private:
  std::size_t root(std::size_t i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }

  Indices parents_;
};

void join_compared(Partition& partition, const Points& points, const View& view) {
  const Baselines baselines(points, view.versus);
  // One workload's bar or curve is not weighed against another's, but a column or a winner is.
  const bool spans_workloads = view.along == "workload" && view.kind != Kind::bars;
  for (const Group& row : rows(points, view)) {
    for (const Group& group :
         group_by(points, row.members, spans_workloads ? Names{} : Names{"workload"})) {
      partition.join(group.members);
    }
    for (const std::size_t point : row.members) {
      Indices members = baselines.of(point);
      members.push_back(point);
      partition.join(members);
    }
  }
}

}  // namespace

std::optional<Shard> parse_shard(const std::string& text) {
  const Names parts = absl::StrSplit(text, '/');
  Shard shard;
  const bool valid = parts.size() == 2 && absl::SimpleAtoi(parts[0], &shard.index) &&
                     absl::SimpleAtoi(parts[1], &shard.count) && shard.index >= 1 &&
                     shard.index <= shard.count && shard.count <= 10'000;
  return valid ? std::optional(shard) : std::nullopt;
}

std::vector<Indices> by_work(const Points& points, const Indices& chosen) {
  Names axes = axes_of(points);
  std::erase_if(axes, std::not_fn(is_work_axis));
  std::vector<Indices> groups;
  for (Group& group : group_by(points, chosen, axes)) groups.push_back(std::move(group.members));
  return groups;
}

Indices points_of(const Shard& shard, const Points& points, const Experiment& experiment) {
  Partition partition(points.size());
  for (const Indices& group : by_work(points, select(points, {}))) partition.join(group);
  for (const View& view : experiment.views()) join_compared(partition, points, view);

  std::vector<Indices> shards(static_cast<std::size_t>(shard.count));
  for (const Indices& part : partition.parts()) {
    Indices& smallest = *std::ranges::min_element(shards, {}, &Indices::size);
    smallest.insert(smallest.end(), part.begin(), part.end());
  }
  Indices own = shards[static_cast<std::size_t>(shard.index - 1)];
  std::ranges::sort(own);
  return own;
}

}  // namespace cli
