// Everything that `make` does besides taking a cell from the current page.
#include <new>
#include <stdexcept>

#include <absl/strings/str_format.h>
#include <ftgc/detail/cells.h>

#include "base/report.h"
#include "collector/dispatch.h"
#include "collector/pacing.h"
#include "collector/teardown.h"
#include "memory/layout.h"
#include "threads/attachment.h"
#include "threads/mutator.h"

namespace ftgc::detail {
namespace {

Header* allocate_or_collect(Mutator& mutator, Type& type) {
  if (Header* cell = mutator.allocate(type)) return cell;

  const auto tidy_and_retry = [&] {
    mutator.limbo.drain();
    mutator.flush_outboxes();
    mutator.shrink();
    return mutator.allocate(type);
  };
  if (Header* cell = tidy_and_retry()) return cell;

  // Other threads may take what a collection frees, so it goes on while collections free something.
  // Finalizers that make garbage could keep that up for ever.
  constexpr int max_collections = 8;
  bool freed = may_collect_automatically();
  for (int collections = 0; freed && collections < max_collections; ++collections) {
    try {
      freed = collect_and_wait({Asker::out_of_memory, "out-of-memory"}).collected != 0;
    } catch (const Stalled&) {
      freed = false;
    }
    if (Header* cell = tidy_and_retry()) return cell;
  }
  throw std::bad_alloc();
}

}  // namespace

Header* allocate_slow(Type& type, size_t header_offset) {
  if (!self.attached()) {
    refuse_inside_trace("makes an object");
    throw std::logic_error(absl::StrFormat(
        "ftgc: make<%s> on a thread that is not attached: write `ftgc::Attached attached;` first, "
        "or start the thread as an ftgc::Thread",
        printable(type.name)));
  }
  Mutator& mutator = this_mutator();
  const uint32_t bin = register_type(type, header_offset);
  if (bin >= mutator.bins()) mutator.add_bin(bin);

  if (self.counts_objects() ? self.open_bins == 0 : bin >= self.open_bins) {
    poll(Vouched::no);
    if (may_collect_automatically()) tear_down_own_pages();
  }
  mutator.new_objects.add(type, 1);
  pace_allocation(mutator.bytes_to_open(type, bin));
  return allocate_or_collect(mutator, type);
}

}  // namespace ftgc::detail
