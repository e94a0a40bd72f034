#include "experiments/cli/lab/layout.h"

#include <algorithm>
#include <queue>
#include <set>

namespace cli::lab {
namespace {

constexpr int most_columns = 4;

// An object over all frames.
struct Life {
  std::size_t first = 0;
  std::size_t last = 0;
  std::set<int> targets = {};
  bool is_target = false;
};

std::map<int, Life> lives_in(const std::vector<Frame>& frames) {
  std::map<int, Life> lives;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    for (const auto& [id, figure] : frames[index].picture.figures) {
      Life& life = lives.emplace(id, Life{index}).first->second;
      life.last = index;
      for (const Arrow& arrow : figure.arrows) {
        if (arrow.target != id) life.targets.insert(arrow.target);
      }
    }
  }
  for (const auto& [id, life] : lives) {
    for (const int target : life.targets) lives.at(target).is_target = true;
  }
  return lives;
}

class Placer {
 public:
  explicit Placer(const std::vector<Frame>& frames) : lives_(lives_in(frames)) {}

  Layout run() {
    for (const auto& [id, life] : lives_) {
      if (!life.is_target && !life.targets.empty()) place_from(id);
    }
    for (const auto& [id, life] : lives_) {
      if (!life.targets.empty()) place_from(id);
    }
    for (const auto& [id, life] : lives_) {
      for (int index = 0; !layout_.cells.contains(id); ++index) {
        take(id, {index % (most_columns - 1), index / (most_columns - 1)});
      }
    }
    return layout_;
  }

 private:
  bool take(int id, Cell cell) {
    const Life& life = lives_.at(id);
    std::vector<const Life*>& tenants = tenants_[cell];
    const auto overlaps = [&](const Life* other) {
      return other->first <= life.last && life.first <= other->last;
    };
    if (std::ranges::any_of(tenants, overlaps)) return false;
    tenants.push_back(&life);
    layout_.cells[id] = cell;
    layout_.columns = std::max(layout_.columns, cell.column + 1);
    layout_.rows = std::max(layout_.rows, cell.row + 1);
    return true;
  }

  // Breadth first, each object in the column after the one that leads to it.
  void place_from(int root) {
    std::queue<std::pair<int, Cell>> waiting;
    for (waiting.emplace(root, Cell{}); !waiting.empty(); waiting.pop()) {
      auto [id, cell] = waiting.front();
      if (layout_.cells.contains(id)) continue;
      while (!take(id, cell)) ++cell.row;
      const Cell next = {std::min(cell.column + 1, most_columns - 1), cell.row};
      for (const int target : lives_.at(id).targets) waiting.emplace(target, next);
    }
  }

  std::map<int, Life> lives_;
  std::map<Cell, std::vector<const Life*>> tenants_;
  Layout layout_;
};

}  // namespace

Layout lay_out(const std::vector<Frame>& frames) { return Placer(frames).run(); }

}  // namespace cli::lab
