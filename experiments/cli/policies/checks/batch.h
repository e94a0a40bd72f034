// Objects that become garbage together, and the procedure that waits for them.
#pragma once

#include <ftgc/ftgc.h>

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "bench/harness/random.h"
#include "experiments/cli/policies/checks/checks.h"

namespace cli::checks {

class Batch;

// A leaf that its batch counts.
class Member : public ftgc::Object {
 public:
  explicit Member(Batch& batch);
  ~Member();

 private:
  Batch& batch_;
};

struct Link : Member {
  using Member::Member;
  void trace(ftgc::Tracer& visit) { visit(next, other); }

  ftgc::Ref<Link> next;
  ftgc::Ref<ftgc::Object> other;
};

using Links = std::vector<ftgc::Ref<Link>>;

class Batch {
 public:
  Batch(const char* adjective, bench::Random dice) : random(dice), adjective_(adjective) {}

  template <class T = Link>
  ftgc::Ref<T> make() {
    return ftgc::make<T>(*this);
  }
  Links make_links(size_t count);

  // Joins them through `next`, and returns the first.
  static ftgc::Ref<Link> close_ring(const Links& links);
  ftgc::Ref<Link> make_ring(size_t length) { return close_ring(make_links(length)); }

  // What is held must reach every member.
  void hold(ftgc::Ref<ftgc::Object> root) { roots_.push_back(std::move(root)); }
  void drop();

  // "12 of 300 old objects", or nothing once all are gone.
  std::string left() const;

  bench::Random random;

 private:
  friend Member;

  const char* adjective_;
  std::vector<ftgc::Ref<ftgc::Object>> roots_;
  size_t made_ = 0;
  std::atomic<size_t> freed_ = 0;
};

using Shape = std::function<void(Batch&)>;

// Each builds the shape, drops it, and waits for automatic collections to free it. The second does
// so with three copies: one new, one that has lived through allocation, and one of the oldest age.
std::string free_when_young(const Terms& terms, const Shape& shape);
std::string free_at_every_age(const Terms& terms, const Shape& shape);

// Gives all that lives the oldest age, whatever the policy.
void make_old();

}  // namespace cli::checks
