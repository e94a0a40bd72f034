#include "collector/subtract.h"

#include <algorithm>
#include <array>

#include "base/spin.h"
#include "collector/audit.h"
#include "collector/workers.h"
#include "counting/deferred.h"

namespace ftgc::detail {
namespace {

// Marks change by plain arithmetic, under the lock of their stripe. A worker holds the stripe of
// the page that it scans, where most edges lead, and saves up the others for their own stripes. It
// never holds two. A lone worker has a single stripe.
constexpr size_t stripe_count = 64;
constexpr size_t no_stripe = stripe_count;
constexpr uint32_t one_reference = 2;
constexpr uint32_t permanent = flag::immortal | flag::frozen;

constinit std::array<SpinLock, stripe_count> stripe_locks;

class Subtracter final : public EdgeSink {
 public:
  explicit Subtracter(unsigned workers) : stripe_mask_(workers > 1 ? stripe_count - 1 : 0) {}

  void scan(Extent& extent, Members members) {
    const Objects objects =
        members == Members::all ? enlist<Members::all>(extent) : enlist<Members::white>(extent);
    audit_trace(*extent.type, objects);
    trace_objects(*extent.type, objects, tracer_);
    tracer_.flush();
  }

  void finish() {
    for (size_t stripe = 0; stripe <= stripe_mask_; ++stripe) deliver(stripe);
    hold(no_stripe);
  }

  void consume(Objects edges) noexcept override {
    const Marks marks = marks_;
    const size_t home = held_;
    const size_t mask = stripe_mask_;
    for (Header* target : edges) {
      const size_t stripe = stripe_of(target, mask);
      if (stripe == home) {
        marks.add(target, -one_reference);
        continue;
      }
      saved_[stripe][saved_count_[stripe]++] = target;
      if (saved_count_[stripe] == saved_[stripe].size()) [[unlikely]] {
        deliver(stripe);
        hold(home);
      }
    }
  }

 private:
  static size_t stripe_of(const Header* object, size_t mask) {
    return reinterpret_cast<uintptr_t>(object) >> slice_shift & mask;
  }

  void hold(size_t stripe) {
    if (stripe == held_) return;
    if (held_ != no_stripe) stripe_locks[held_].unlock();
    if (stripe != no_stripe) stripe_locks[stripe].lock();
    held_ = stripe;
  }

  void deliver(size_t stripe) {
    const size_t count = std::exchange(saved_count_[stripe], 0);
    if (count == 0) return;
    hold(stripe);
    const Marks marks = marks_;
    for (size_t index = 0; index < count; ++index) marks.add(saved_[stripe][index], -one_reference);
  }

  // Adds each member's count to its mark. An immortal or frozen object is no member, so what it
  // refers to has a reference from outside. A leaf is one only if it may be unable to die by count.
  template <Members members>
  Objects enlist(Extent& extent) {
    const Marks marks = marks_;
    const size_t stride = extent.type->cell_size;
    const bool one_slice = extent.type->slices_per_page == 1;
    const uint32_t left_out = extent.type->watcher == nullptr ? permanent : 0;
    const bool picky = members == Members::all && extent.type->trace == nullptr;
    const uint32_t needs_one_of = picky ? flag::annexed | flag::deferred : flag::live;
    hold(stripe_of(extent.first, stripe_mask_));

    Header** next = members_;
    uint32_t flags_seen = 0;
    uint32_t counts_seen = 0;
    Header* const end = advance(extent.first, extent.cells * stride);
    for (Header* cell = extent.first; cell != end; cell = advance(cell, stride)) {
      if (!one_slice) [[unlikely]] {
        hold(stripe_of(cell, stripe_mask_));
      }
      if (members == Members::white && !in_set(marks[cell])) continue;
      const uint64_t header = cell->whole();
      const auto shared = static_cast<uint32_t>(header);
      if ((shared & (flag::live | left_out)) != flag::live || (shared & needs_one_of) == 0) {
        if (members == Members::white) marks[cell] = Mark::black;
        continue;
      }
      const uint32_t count = local_count(static_cast<uint32_t>(header >> 32)) +
                             static_cast<uint32_t>(shared_count(shared));
      marks.add(cell, count * one_reference + (members == Members::all ? 1 : 0));
      flags_seen |= shared;
      counts_seen |= count;
      *next++ = cell;
    }
    extent.members = static_cast<uint32_t>(next - members_);
    extent.flags_seen = flags_seen & flag_mask;
    extent.popular =
        counts_seen >= residue_modulus || (flags_seen & (flag::spilled | flag::deferred)) != 0;
    return {members_, next};
  }

  Marks marks_;
  Tracer tracer_{*this, TraceMode::read};
  size_t stripe_mask_;
  size_t held_ = no_stripe;
  std::array<size_t, stripe_count> saved_count_{};
  std::array<std::array<Header*, 255>, stripe_count> saved_;  // odd: rows must not alias in cache
  CellBuffer members_;
};

}  // namespace

void subtract_internal_edges(PageSet set, Members members, unsigned workers) noexcept {
  if (members == Members::all) {
    Dealer dealer(set);
    run_job(workers, [&](Workspace& /*workspace*/) {
      const Marks marks;
      dealer.for_my_share(
          [&](Extent& extent) { std::ranges::fill(extent.marks(marks), Mark::black); });
    });
  }
  Dealer dealer(set);
  run_job(workers, [&](Workspace& workspace) {
    auto& subtracter = workspace.emplace<Subtracter>(workers);
    dealer.for_my_share([&](Extent& extent) { subtracter.scan(extent, members); });
    subtracter.finish();
  });
  const Marks marks;
  for_each_deferred_correction([&](Header* object, int64_t correction) {
    marks.add(object, static_cast<uint32_t>(correction) * one_reference);
  });

  // A weak container is always a member, or its values would keep their keys alive.
  for (const Extent& extent : set) {
    if (extent.type->watcher == nullptr) continue;
    for_each_live(*extent.page, [&](Header* container) {
      if (container->has(permanent) && in_set(marks[container])) marks[container] = Mark::grey;
    });
  }
}

}  // namespace ftgc::detail
