#include <ftgc/policy.h>

namespace ftgc {
namespace {

class Full final : public Policy {
 public:
  void plan(Pause& pause) override { pause.propose_everything(); }
};

}  // namespace
}  // namespace ftgc

FTGC_PLUGIN(registry) {
  registry.add<ftgc::Full>("full", "The whole heap, in parallel, each time that it has grown.");
}
