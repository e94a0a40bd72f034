#include "collector/steering/steering.h"

#include <algorithm>
#include <utility>

#include <absl/strings/str_split.h>
#include <ftgc/catalog.h>

#include "collector/pacing.h"
#include "collector/workers.h"
#include "lifetime/user_code.h"
#include "memory/new_objects.h"
#include "threads/attachment.h"
#include "threads/upcalls.h"

namespace ftgc {
namespace detail {
namespace {

void merge(Decision& sum, const Decision& next) {
  if (sum.cause.empty()) sum.cause = next.cause;
  sum.everything |= next.everything && !next.cause.empty();
  sum.again_after_bytes = std::min(sum.again_after_bytes, next.again_after_bytes);
  sum.again_after_objects = std::min(sum.again_after_objects, next.again_after_objects);
  sum.again_after_time = std::min(sum.again_after_time, next.again_after_time);
}

}  // namespace

Trigger& Steering::resolve(const Named<Trigger>& trigger) const {
  return trigger.instance != nullptr ? *trigger.instance : *policy_.instance;
}

bool Steering::policy_is_a_trigger() const {
  return std::ranges::any_of(triggers_, [](const auto& each) { return each.instance == nullptr; });
}

void Steering::choose(const Options& changes, const std::string& policy_option,
                      const std::string& trigger_option) {
  // Swapped in, so that the old ones are destroyed after the lock.
  Named<Policy> policy;
  std::vector<Named<Trigger>> triggers;
  std::string policy_text = changes.policy.value_or("");
  std::string trigger_text = changes.trigger.value_or("");
  std::optional<Arguments> policy_arguments;
  if (changes.policy) policy = make_policy(policy_arguments.emplace(policy_text, policy_option));
  if (changes.trigger) {
    for (const absl::string_view text : absl::StrSplit(trigger_text, '+')) {
      Arguments arguments(text, trigger_option);
      triggers.push_back(make_trigger(arguments));
    }
  }

  const std::lock_guard lock(mutex_);
  if (policy_arguments) {
    policy_arguments->choose_page_size();
    std::swap(policy_, policy);
    std::swap(policy_text_, policy_text);
  }
  if (changes.trigger) {
    std::swap(triggers_, triggers);
    std::swap(trigger_text_, trigger_text);
  }
  objects_are_counted =
      policy_.instance->counts_objects() ||
      std::ranges::any_of(triggers_, [&](auto& each) { return resolve(each).counts_objects(); });
}

void Steering::describe(Options& options) {
  const std::lock_guard lock(mutex_);
  options.policy = policy_text_;
  options.trigger = trigger_text_;
}

void Steering::with_policy(absl::FunctionRef<void(Policy&)> use) {
  const std::lock_guard lock(mutex_);
  const HeapForbidden forbidden;
  use(*policy_.instance);
}

bool Steering::consult(absl::FunctionRef<void()> call) noexcept {
  const std::lock_guard lock(mutex_);
  const HeapForbidden forbidden;
  return attempt(call);
}

bool Steering::attempt(absl::FunctionRef<void()> call) noexcept {
  try {
    call();
    return true;
  } catch (...) {
    if (thrown_ == nullptr) thrown_ = std::current_exception();
    return false;
  }
}

void Steering::report_exception() noexcept {
  std::unique_lock lock(mutex_);
  std::exception_ptr thrown = std::exchange(thrown_, nullptr);
  lock.unlock();
  if (thrown == nullptr) return;
  const bool was_collecting = std::exchange(self.collecting, true);  // it may hold the permit
  handle_exception(std::move(thrown), "a policy or trigger");
  self.collecting = was_collecting;
}

Decision Steering::decide(const Usage& usage, Events events) noexcept {
  Decision routine;
  Decision decision;
  bool sound = true;
  const auto ask = [&](Trigger& trigger) {
    sound &= attempt([&] {
      merge(routine, trigger.check(usage));
      if (events.request) merge(decision, trigger.on(Event::request));
      if (events.idle) merge(decision, trigger.on(Event::idle));
    });
  };
  const bool consulted = consult([&] {
    for (const Named<Trigger>& each : triggers_) ask(resolve(each));
    if (!policy_.instance->unfinished()) return;
    if (!policy_is_a_trigger()) ask(*policy_.instance);
    if (events.idle) merge(decision, {"idle"});
  });
  merge(decision, routine);
  if (sound && consulted) return decision;
  report_exception();
  if (usage.has_grown(usage.whole_baseline_bytes)) merge(decision, {"growth", true});
  return decision;
}

Decision Steering::decide_at_exit() noexcept {
  Decision decision;
  consult([&] {
    for (const Named<Trigger>& each : triggers_) {
      attempt([&] { merge(decision, resolve(each).on(Event::exit)); });
    }
  });
  report_exception();
  return decision;
}

Plan Steering::plan(Label cause, Selection& selection, Recorder& recorder) noexcept {
  Plan plan;
  const bool sound = consult([&] {
    plan.policy = policy_.name;
    let_policy_plan(*policy_.instance, cause, selection, recorder, plan);
  });
  if (!sound) selection.add_generation(oldest_age);
  return plan;
}

void Steering::finished(const Collection& collection, ObjectIds roots) noexcept {
  consult([&] {
    if (!roots.empty()) attempt([&] { policy_.instance->found_roots(roots); });
    attempt([&] { policy_.instance->finished(collection); });
    for (const Named<Trigger>& each : triggers_) {
      if (each.instance != nullptr) attempt([&] { each.instance->finished(collection); });
    }
  });
  report_exception();
}

}  // namespace detail

void with_policy(const std::function<void(Policy&)>& use) {
  detail::refuse_inside_trace("calls with_policy");
  detail::start_engine();
  detail::steering().with_policy(use);
  detail::want_look();  // it may have changed its mind
}

}  // namespace ftgc
