#include <ftgc/policy.h>

namespace ftgc {
namespace {

// Due when the heap has grown by a share of its size. The work of all collections together is then
// linear in what the program allocates, and the garbage is bounded by a share of what is live.
class Growth final : public Trigger {
 public:
  bool due(const HeapUsage& usage) noexcept override {
    const size_t growth = usage.live_bytes - usage.baseline_bytes;
    return growth >= usage.min_growth &&
           growth >= usage.baseline_bytes / 100 * usage.growth_percent;
  }
};

}  // namespace

std::unique_ptr<Trigger> make_growth_trigger() { return std::make_unique<Growth>(); }

}  // namespace ftgc
