#include <ftgc/policy.h>

namespace ftgc {
namespace {

class None final : public Policy {
 public:
  Decision check(const Usage& /*usage*/) override { return {}; }
  void plan(Pause& /*pause*/) override {}
};

}  // namespace
}  // namespace ftgc

FTGC_PLUGIN(registry) {
  registry.add<ftgc::None>("none", "No automatic collection: the baseline for overheads.");
}
