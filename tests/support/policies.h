#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include <ftgc/catalog.h>
#include <ftgc/ftgc.h>

namespace ftgc::test {

inline const std::array<std::string, 5> collecting_policies = {"adaptive", "full", "generational",
                                                               "incremental", "mark-sweep"};

// Keeps the record of every collection while it exists.
class Log {
 public:
  const std::vector<Collection>& all() const { return all_; }
  std::vector<Collection> caused_by(std::string_view cause) const;

 private:
  std::vector<Collection> all_;
  Hook hook_ = after_collection([this](const Collection& each) { all_.push_back(each); });
};

// Runs one automatic collection with this as its policy's `plan`, and no other afterwards.
Collection collect_with(const std::function<void(Pause&)>& plan);

// All that the view shows of the types whose names end so, in address order.
std::vector<ObjectId> objects_of(HeapView& heap, std::string_view type_name);

}  // namespace ftgc::test
