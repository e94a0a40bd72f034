#include "collector/mark.h"

#include <algorithm>
#include <array>
#include <mutex>

#include <ftgc/detail/container.h>

#include "base/spin.h"
#include "collector/workers.h"
#include "lifetime/annex.h"

namespace ftgc::detail {
namespace {

// Work that no marker holds: objects turned grey again, found through a queue of their pages. It
// takes a stack's overflow as well as what is shared out, and needs no memory for either.
class GreyPages {
 public:
  void add(Objects objects) {
    const Marks marks;
    const std::lock_guard lock(lock_);
    for (Header* object : objects) {
      marks.store(object, Mark::grey);
      Page* page = slice_of(object)->lead;
      if (std::exchange(page->grey, true)) continue;
      page->next_grey = nullptr;
      if (first_ == nullptr) {
        first_ = page;
      } else {
        last_->next_grey = page;
      }
      last_ = page;
    }
  }

  void join() {
    const std::lock_guard lock(lock_);
    busy_ += 1;
  }

  // For a marker that has run out of work. Null when all of them have.
  Page* take() {
    std::unique_lock lock(lock_);
    while (first_ == nullptr) {
      busy_ -= 1;
      if (busy_ == 0) return nullptr;
      idle_ += 1;
      lock.unlock();
      spin_until([this] { return first_ != nullptr || busy_ == 0; });
      lock.lock();
      idle_ -= 1;
      busy_ += 1;
    }
    Page* page = first_;
    first_ = page->next_grey;
    page->grey = false;
    return page;
  }

  bool someone_starves() const { return idle_ != 0 && first_ == nullptr; }

 private:
  SpinLock lock_;
  Relaxed<Page*> first_;
  Page* last_ = nullptr;
  Relaxed<unsigned> busy_;
  Relaxed<unsigned> idle_;
};

// Most pages have no root. This tells so eight marks at a time.
bool may_have_grey(std::span<Mark> marks) {
  constexpr uint64_t low_bits = 0x0101'0101'0101'0101;
  const uintptr_t end = reinterpret_cast<uintptr_t>(marks.data() + marks.size());
  uint64_t found = 0;
  for (uintptr_t at = reinterpret_cast<uintptr_t>(marks.data()) / 8 * 8; at < end; at += 8) {
    const uint64_t word = __atomic_load_n(reinterpret_cast<Header::Whole*>(at), __ATOMIC_RELAXED);
    found |= word & (word & low_bits) * 0xfe;  // the upper bits of each odd byte
  }
  return found != 0;
}

// Depth first, but a batch at a time: an object is prefetched when it is pushed, and has a whole
// batch's work in which to arrive.
class Marker final : public EdgeSink {
 public:
  Marker(GreyPages& shared, Ephemerons ephemerons) : shared_(shared), ephemerons_(ephemerons) {}

  void mark_from(const Extent& extent) {
    if (!may_have_grey(extent.marks(marks_))) return;
    for (Header* root : extent.select(marks_, roots_, is_grey)) {
      marks_.store(root, Mark::black);
      stack_[size_++] = root;
    }
    while (size_ != 0) {
      trace_batch();
      if (size_ >= batch && shared_.someone_starves()) give_away_half();
    }
  }

  void consume(Objects edges) noexcept override {
    if (size_ + edges.size() > stack_.size()) give_away_half();
    const Marks marks = marks_;

    for (Header* target : edges) __builtin_prefetch(&marks[target]);
    Header** top = &stack_[size_];
    for (Header* target : edges) {
      if (!is_white(marks.load(target))) continue;
      marks.store(target, Mark::black);
      __builtin_prefetch(target);
      *top++ = target;
    }
    size_ = static_cast<size_t>(top - stack_.data());
  }

  bool may_be_reachable(Header* object) const noexcept override {
    return ephemerons_ == Ephemerons::strong || !is_white(marks_.load(object));
  }

 private:
  static constexpr size_t batch = 64;

  void trace_batch() {
    std::array<Header*, batch> objects;  // copied, because tracing pushes
    const size_t count = std::min(size_, batch);
    std::copy_n(&stack_[size_ -= count], count, objects.begin());
    trace_mixed({objects.data(), count}, tracer_);
    if (ephemerons_ == Ephemerons::complete) {
      for (Header* object : std::span(objects.data(), count)) follow_values_of(object);
    }
    tracer_.flush();
  }

  // A key's annex lists its entries, so each is looked at twice at most, however they are chained.
  void follow_values_of(Header* key) {
    if (!key->has(flag::annexed)) return;
    for_each_watch(key, [this](Watch& watch) {
      if (may_be_reachable(watch.watcher->container)) trace_slot(tracer_, watch.value);
    });
  }

  // The oldest half, which in a tree holds the largest subtrees.
  void give_away_half() {
    const size_t half = size_ / 2;
    shared_.add({stack_.data(), half});
    std::copy_n(&stack_[half], size_ - half, stack_.begin());
    size_ -= half;
  }

  GreyPages& shared_;
  Ephemerons ephemerons_;
  Marks marks_;
  Tracer tracer_{*this, TraceMode::read};
  size_t size_ = 0;
  std::array<Header*, 16384> stack_;
  CellBuffer roots_;
};

}  // namespace

void mark_reachable(PageSet set, Ephemerons ephemerons, unsigned workers) noexcept {
  Dealer dealer(set);
  GreyPages grey_pages;
  const auto job = [&](Workspace& workspace) {
    auto& marker = workspace.emplace<Marker>(grey_pages, ephemerons);
    grey_pages.join();
    dealer.for_my_share([&](const Extent& extent) { marker.mark_from(extent); });
    while (Page* page = grey_pages.take()) marker.mark_from(Extent(*page));
  };
  if (ephemerons == Ephemerons::complete) return run_alone(job);
  run_job(workers, job);
}

}  // namespace ftgc::detail
