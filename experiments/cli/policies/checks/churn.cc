#include "experiments/cli/policies/checks/churn.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "experiments/cli/policies/checks/verdict.h"
#include "experiments/cli/table.h"

namespace cli::checks {

struct Churn::Filler : ftgc::Object {
  void trace(ftgc::Tracer& visit) { visit(partner); }

  ftgc::Ref<Filler> partner;
  std::array<std::byte, 48> padding{};
};

struct Churn::Buffer : Filler, ftgc::ExternalBytes {
  Buffer() : ExternalBytes(4 * kib) {}
};

Churn::Churn(uint64_t seed, uint64_t stream) : random_(seed, stream), kept_(1) {}
Churn::~Churn() = default;

void Churn::keep(size_t bytes) { kept_.resize(std::max<size_t>(1, bytes / (2 * sizeof(Filler)))); }

void Churn::allocate(size_t bytes) {
  for (const size_t end = allocated_ + bytes; allocated_ < end;) {
    make_cycle();
    kept_[random_.below(kept_.size())] = make_cycle();
  }
}

ftgc::Ref<Churn::Filler> Churn::make_cycle() {
  auto first = ftgc::make<Filler>();
  first->partner = random_.below(256) == 0 ? ftgc::make<Buffer>() : ftgc::make<Filler>();
  first->partner->partner = first;
  allocated_ += ftgc::size_of(first) + ftgc::size_of(first->partner);
  return first;
}

void on_threads(size_t threads, const std::function<void(size_t)>& work) {
  std::vector<ftgc::Thread> others;
  for (size_t thread = 1; thread < threads; ++thread) others.emplace_back(work, thread);
  work(0);
}

size_t allocate_until(const Terms& terms, const std::function<bool()>& done, size_t threads) {
  constexpr size_t step = 64 * kib;
  std::atomic<size_t> allocated = 0;
  std::atomic<bool> over = false;
  on_threads(threads, [&](size_t thread) {
    Churn churn(terms.seed, thread);
    while (!over) {
      churn.keep((mib + allocated / 8) / threads);
      churn.allocate(step);
      allocated += step;
      if (allocated >= terms.patience || (thread == 0 && done())) over = true;
    }
  });
  return allocated;
}

std::string await_freeing(const Terms& terms, const std::function<std::string()>& left,
                          size_t threads) {
  const size_t before = ftgc::stats().collections;
  const size_t bytes = allocate_until(terms, [&] { return left().empty(); }, threads);
  const size_t collections = ftgc::stats().collections - before;
  const std::string allocation = figure(static_cast<double>(bytes) / mebibyte) + " MiB";
  const std::string effort = allocation + " and " + counted(collections, "collection");

  const std::string garbage = left();
  if (garbage.empty()) return "freed after " + effort;
  if (collections == 0) fail("the policy never collected while " + allocation + " were allocated");
  fail("left after " + effort + ": " + garbage);
}

}  // namespace cli::checks
