#include "collector/subtract.h"

#include <algorithm>
#include <array>

#include "base/spin.h"
#include "collector/audit.h"
#include "collector/ephemerons.h"
#include "collector/workers.h"
#include "counting/deferred.h"

namespace ftgc::detail {
namespace {

// Marks change by plain arithmetic, under the lock of their stripe. A worker holds the stripe of
// the page that it scans, where most edges lead, and saves up the others for their own stripes. It
// never holds two. A lone worker has a single stripe.
constexpr size_t stripe_count = 64;
constexpr size_t no_stripe = stripe_count;

constinit std::array<SpinLock, stripe_count> stripe_locks;

class Subtracter final : public EdgeSink {
 public:
  explicit Subtracter(unsigned workers) : stripe_mask_(workers > 1 ? stripe_count - 1 : 0) {}

  void scan(Extent& extent) {
    const Objects objects = extent.has_picks ? enlist<true>(extent) : enlist<false>(extent);
    if (extent.type->watcher != nullptr) note_member_containers(*extent.type, objects);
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

  // Adds each member's count to its mark. A weak container is a member even if it is permanent, or
  // its values would keep their keys alive.
  template <bool has_picks>
  Objects enlist(Extent& extent) {
    const Marks marks = marks_;
    const size_t stride = extent.type->cell_size;
    const bool one_slice = extent.type->slices_per_page == 1;
    const uint32_t left_out = extent.type->watcher == nullptr ? permanent : 0;
    const uint32_t of_interest = flags_of_interest(*extent.type);
    const int max_age = int{extent.max_age};
    const int next_age = std::min(max_age + 1, oldest_age);
    hold(stripe_of(extent.first, stripe_mask_));

    Header** next = members_;
    uint32_t live = 0;
    uint32_t flags_seen = 0;
    uint32_t counts_seen = 0;
    Header* const end = advance(extent.first, extent.cells * stride);
    for (Header* cell = extent.first; cell != end; cell = advance(cell, stride)) {
      if (!one_slice) [[unlikely]] {
        hold(stripe_of(cell, stripe_mask_));
      }
      const bool picked = has_picks && in_set(marks[cell]);
      if (has_picks && !picked && max_age < 0) continue;
      const uint64_t header = cell->whole();
      const auto shared = static_cast<uint32_t>(header);
      live += shared & flag::live;
      if ((shared & (flag::live | left_out)) != flag::live) {
        if (picked) marks[cell] = Mark::black;
        continue;
      }
      if (!picked && (age_of(shared) > max_age || (shared & of_interest) == 0)) continue;

      if (age_of(shared) < next_age) cell->set_age(shared, next_age);
      const uint32_t count = local_count(static_cast<uint32_t>(header >> 32)) +
                             static_cast<uint32_t>(shared_count(shared));
      marks.add(cell, count * one_reference + (picked ? 0 : 1));
      flags_seen |= shared;
      counts_seen |= count;
      *next++ = cell;
    }
    extent.all_live = live == static_cast<uint32_t>(extent.page->used);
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

void clear_all_but_picks(const Extent& extent, Marks marks) {
  const std::span<Mark> all = extent.marks(marks);
  if (!extent.has_picks) return void(std::ranges::fill(all, Mark::black));
  for (Mark& mark : all) mark = in_set(mark) ? Mark::white : Mark::black;
}

// Going through the registry is faster for each object, but takes as long for any set.
void add_deferred_counts(PageSet set, Scope scope) {
  const Marks marks;
  const auto add = [&](Header* object, int64_t correction) {
    marks.add(object, static_cast<uint32_t>(correction) * one_reference);
  };
  if (scope == Scope::whole) return for_each_deferred_correction(add);
  for_each_marked(set, in_set, having(flag::deferred), [&](Header* object) {
    if (object->has(flag::deferred)) add(object, deferred_correction(object));
  });
}

}  // namespace

void subtract_internal_edges(PageSet set, Scope scope, unsigned workers) noexcept {
  const Marks marks;
  Dealer to_clear(set);
  run_job(workers, [&](Workspace& /*workspace*/) {
    to_clear.for_my_share([&](const Extent& extent) { clear_all_but_picks(extent, marks); });
  });

  forget_member_containers();
  Dealer to_scan(set);
  run_job(workers, [&](Workspace& workspace) {
    auto& subtracter = workspace.emplace<Subtracter>(workers);
    to_scan.for_my_share([&](Extent& extent) { subtracter.scan(extent); });
    subtracter.finish();
  });
  add_deferred_counts(set, scope);
  for_each_member_container(set, [&](Header* container) {
    if (container->has(permanent)) marks[container] = Mark::grey;
  });
}

}  // namespace ftgc::detail
