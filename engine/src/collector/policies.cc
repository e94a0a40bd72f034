#include "collector/policies.h"

#include <map>
#include <mutex>
#include <stdexcept>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "base/forever.h"

namespace ftgc {
namespace {

// Nothing is ever removed, so a policy that is in use stays valid when another is chosen.
struct Registry {
  using Policies = std::map<std::string, std::unique_ptr<Policy>>;

  std::mutex mutex;
  Policies policies;
  Policies::iterator chosen = policies.emplace("full", make_full_policy()).first;
  std::unique_ptr<Trigger> trigger = make_growth_trigger();
};

Registry& registry() { return detail::forever<Registry>(); }

}  // namespace

void register_policy(std::string_view name, std::unique_ptr<Policy> policy) {
  const std::string key = absl::AsciiStrToLower(std::string(name));
  if (policy == nullptr) throw std::invalid_argument("ftgc: the policy \"" + key + "\" is null");
  const std::lock_guard lock(registry().mutex);
  if (!registry().policies.try_emplace(key, std::move(policy)).second) {
    throw std::invalid_argument("ftgc: there is already a policy named \"" + key + "\"");
  }
}

void detail::choose_policy(const std::string& name, const char* option) {
  const std::lock_guard lock(registry().mutex);
  const auto found = registry().policies.find(absl::AsciiStrToLower(name));
  if (found == registry().policies.end()) {
    const auto key = [](std::string* out, const auto& entry) { *out += entry.first; };
    throw std::invalid_argument(absl::StrFormat("ftgc: %s is \"%s\", but the policies are: %s",
                                                option, name,
                                                absl::StrJoin(registry().policies, ", ", key)));
  }
  registry().chosen = found;
}

std::string detail::current_policy_name() {
  const std::lock_guard lock(registry().mutex);
  return registry().chosen->first;
}

Policy& detail::current_policy() noexcept {
  const std::lock_guard lock(registry().mutex);
  return *registry().chosen->second;
}

Trigger& detail::current_trigger() noexcept { return *registry().trigger; }

}  // namespace ftgc
