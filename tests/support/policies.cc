#include "support/policies.h"

#include <algorithm>
#include <iterator>

namespace ftgc::test {
namespace {

struct Scripted final : Policy {
  Decision check(const Usage& /*usage*/) override { return {}; }
  void plan(Pause& pause) override { script(pause); }

  std::function<void(Pause&)> script;
};

}  // namespace

std::vector<Collection> Log::caused_by(std::string_view cause) const {
  std::vector<Collection> found;
  std::ranges::copy_if(all_, std::back_inserter(found),
                       [&](const Collection& each) { return each.cause == cause; });
  return found;
}

Collection collect_with(const std::function<void(Pause&)>& plan) {
  if (options().policy != "scripted") {
    registry().add<Scripted>("scripted", "Does as a test says.");
    configure({.policy = "scripted"});
  }
  with_policy([&](Policy& policy) { dynamic_cast<Scripted&>(policy).script = plan; });
  const Log log;
  enable();
  request_collection();
  while (log.all().empty() || log.all().back().skipped) safepoint();
  return log.all().back();
}

std::vector<ObjectId> objects_of(HeapView& heap, std::string_view type_name) {
  std::vector<ObjectId> found;
  heap.for_each_page([&](const PageInfo& page) {
    if (page.type_name.ends_with(type_name)) {
      std::ranges::copy(heap.objects(page.id), std::back_inserter(found));
    }
  });
  return found;
}

}  // namespace ftgc::test
