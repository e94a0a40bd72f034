#include <chrono>

#include <ftgc/policy.h>

namespace ftgc {
namespace {

using namespace std::chrono_literals;

class Allocations final : public Trigger {
 public:
  explicit Allocations(Setup& setup)
      : count_(static_cast<size_t>(
            setup.integer({"count", 10'000, "Traced objects made less those freed", 1}))) {}

  Decision check(const Usage& usage) override {
    if (usage.new_objects >= count_) return {"allocations"};
    return {.again_after_objects = count_ - usage.new_objects};
  }

  bool counts_objects() const override { return true; }

 private:
  size_t count_;
};

class Growth final : public Trigger {
 public:
  explicit Growth(Setup& setup)
      : bytes_(setup.bytes({"bytes", 4 << 20, "Growth since the last collection", 1})),
        percent_(setup.real({"percent", 0, "Growth as a share of the heap then; both must hold"})) {
  }

  Decision check(const Usage& usage) override {
    return usage.has_grown(usage.baseline_bytes, bytes_, percent_) ? Decision{"growth"}
                                                                   : Decision{};
  }

 private:
  size_t bytes_;
  double percent_;
};

class Timer final : public Trigger {
 public:
  explicit Timer(Setup& setup)
      : period_(setup.duration({"period", 1s, "From the end of one to the next", 10us, 24h})) {}

  Decision check(const Usage& /*usage*/) override {
    const Clock::duration left = last_ + period_ - Clock::now();
    if (left > 0s) return {.again_after_time = left};
    return {.cause = cause, .again_after_time = period_};
  }

  void finished(const Collection& collection) override {
    if (collection.cause == cause || collection.generation == oldest_age) last_ = Clock::now();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr Label cause = "timer";

  Clock::duration period_;
  Clock::time_point last_ = Clock::now();
};

class Request final : public Trigger {
 public:
  Decision on(Event event) override {
    return event == Event::request ? Decision{"request"} : Decision{};
  }
};

class Idle final : public Trigger {
 public:
  explicit Idle(Setup& setup)
      : bytes_(setup.bytes({"bytes", 1, "Allocation since the last idle collection", 1})) {}

  Decision check(const Usage& usage) override {
    now_ = usage.allocated_bytes;
    return {};
  }

  Decision on(Event event) override {
    return event == Event::idle && now_ - last_ >= bytes_ ? Decision{cause} : Decision{};
  }

  void finished(const Collection& collection) override {
    if (collection.cause == cause) last_ = now_;
  }

 private:
  static constexpr Label cause = "idle";

  size_t bytes_;
  uint64_t now_ = 0;
  uint64_t last_ = 0;
};

class Exit final : public Trigger {
 public:
  Decision on(Event event) override {
    return event == Event::exit ? Decision{.cause = "exit", .everything = true} : Decision{};
  }
};

}  // namespace
}  // namespace ftgc

FTGC_PLUGIN(registry) {
  registry.add<ftgc::Allocations>("allocations", "When enough new objects exist.");
  registry.add<ftgc::Growth>("growth", "When the heap has grown.");
  registry.add<ftgc::Timer>("timer", "At the first make or safepoint after a time.");
  registry.add<ftgc::Request>("request", "After request_collection().");
  registry.add<ftgc::Idle>("idle", "At notify_idle().");
  registry.add<ftgc::Exit>("exit", "The whole heap, when the program ends.");
}
