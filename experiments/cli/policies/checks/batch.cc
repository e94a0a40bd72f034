#include "experiments/cli/policies/checks/batch.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "experiments/cli/policies/checks/churn.h"
#include "experiments/cli/policies/checks/verdict.h"

namespace cli::checks {

Member::Member(Batch& batch) : batch_(batch) { ++batch_.made_; }
Member::~Member() { ++batch_.freed_; }

Links Batch::make_links(size_t count) {
  Links links(count);
  for (ftgc::Ref<Link>& link : links) link = make();
  return links;
}

ftgc::Ref<Link> Batch::close_ring(const Links& links) {
  for (size_t i = 0; i < links.size(); ++i) links[i]->next = links[(i + 1) % links.size()];
  return links.front();
}

void Batch::drop() {
  expect(freed_ == 0, "live objects were freed: " + std::to_string(freed_));
  roots_.clear();
}

std::string Batch::left() const {
  const size_t count = made_ - freed_;
  return count == 0 ? "" : absl::StrFormat("%d of %d %s objects", count, made_, adjective_);
}

void make_old() {
  for (int age = 0; age < ftgc::oldest_age; ++age) ftgc::collect();
}

namespace {

void build_young(Batch& batch, const Shape& shape) {
  const ftgc::NoCollect no_collect;
  shape(batch);
  batch.drop();
}

}  // namespace

std::string free_when_young(const Terms& terms, const Shape& shape) {
  Batch young("young", {terms.seed, 0});
  build_young(young, shape);
  return await_freeing(terms, [&] { return young.left(); });
}

std::string free_at_every_age(const Terms& terms, const Shape& shape) {
  Batch young("young", {terms.seed, 0});
  Batch aged("middle-aged", {terms.seed, 1});
  Batch old("old", {terms.seed, 2});
  shape(old);
  make_old();

  // A policy that remembers what it found alive gets the chance to remember these.
  shape(aged);
  const size_t enough = ftgc::stats().collections + 2;
  allocate_until({terms.seed, terms.patience / 8},
                 [&] { return ftgc::stats().collections >= enough; });

  old.drop();
  aged.drop();
  build_young(young, shape);
  return await_freeing(terms, [&] {
    std::vector<std::string> parts = {young.left(), aged.left(), old.left()};
    std::erase(parts, "");
    return absl::StrJoin(parts, ", ");
  });
}

}  // namespace cli::checks
