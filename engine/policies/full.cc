#include <ftgc/policy.h>

namespace ftgc {
namespace {

// Examines the whole heap every time.
class Full final : public Policy {
 public:
  bool examines(const PageInfo& /*page*/) noexcept override { return true; }
};

}  // namespace

std::unique_ptr<Policy> make_full_policy() { return std::make_unique<Full>(); }

}  // namespace ftgc
