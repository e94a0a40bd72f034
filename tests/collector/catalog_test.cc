#include "support/support.h"

namespace ftgc::test {
namespace {

using Catalog = HeapTest;

struct Tunable final : Policy {
  explicit Tunable(ftgc::Setup& setup)
      : count(setup.integer({"count", 3, "How many", 1, 9})),
        share(setup.real({"share", 0.5, "How much"})),
        size(setup.bytes({"size", 2 * mib, "How large"})),
        time(setup.duration({"time", 1500us, "How long"})) {}

  void plan(Pause& /*pause*/) override {}

  int64_t count;
  double share;
  size_t size;
  std::chrono::nanoseconds time;
};

void add_tunable() { registry().add<Tunable>("Tunable", "Has one of each."); }

std::string refusal_of(const Options& changes) {
  return thrown_by<std::invalid_argument>([&] { configure(changes); });
}

std::string names_of(const std::vector<Offer>& offers) {
  std::string names;
  for (const Offer& offer : offers) names += offer.name + ' ';
  return names;
}

TEST_F(Catalog, ListsWhatIsBuiltIn) {
  EXPECT_EQ(names_of(policies()), "adaptive full generational incremental mark-sweep none ");
  EXPECT_EQ(names_of(triggers()), "allocations exit growth idle policy request timer ");
}

TEST_F(Catalog, ListsTheParametersThatAConstructorReads) {
  add_tunable();
  const Offer offer = policies().back();
  std::string listed;
  for (const auto& each : offer.parameters)
    listed += each.name + ' ' + each.type + ' ' + each.usual + ';';
  EXPECT_EQ(listed, "count integer 3;share real 0.5;size bytes 2M;time duration 1.5ms;");
}

TEST_F(Catalog, ParametersAreTypedAndForgiveCaseAndBlanks) {
  add_tunable();
  configure({.policy = " TUNABLE : Count = 9, size=1.5KiB ,time=2MS,\r\n"});
  with_policy([](Policy& policy) {
    const auto& tunable = dynamic_cast<Tunable&>(policy);
    EXPECT_EQ(tunable.count, 9);
    EXPECT_EQ(tunable.share, 0.5);
    EXPECT_EQ(tunable.size, 1536U);
    EXPECT_EQ(tunable.time, 2ms);
  });
}

TEST_F(Catalog, AMistakeIsNamedWithWhatWouldBeRight) {
  add_tunable();
  const std::map<std::string, std::string> mistakes = {
      {"fastest", "the policies are: adaptive, full, generational"},
      {"", "the policies are:"},
      {"tunable:colour=red", "no parameter \"colour\". It has: count, share, size, time"},
      {"full:x=1", "full has no parameters"},
      {"tunable:count", "key=value"},
      {"tunable:count=1,count=2", "count is given twice"},
      {"tunable:count=many", "count should be a whole number"},
      {"tunable:count=0", "at least 1"},
      {"tunable:count=10", "at most 9"},
      {"tunable:share=nan", "share should be a number"},
      {"tunable:time=5", "with its unit"},
  };
  for (const auto& [policy, words] : mistakes) EXPECT_TRUE(mentions(refusal_of({policy}), words));
  EXPECT_TRUE(mentions(refusal_of({.trigger = "timer+"}), "the triggers are: allocations, exit"));
  EXPECT_TRUE(mentions(refusal_of({.trigger = "policy:x=1"}), "policy has no parameters"));
}

TEST_F(Catalog, ABadTriggerLeavesThePolicyAsItWas) {
  refusal_of({.policy = "full", .trigger = "moon"});
  EXPECT_EQ(options().policy, "adaptive");
}

TEST_F(Catalog, ANameThatIsTakenOrMalformedIsRefused) {
  const auto refusal = [](const char* name) {
    return thrown_by<std::invalid_argument>([&] { registry().add<Tunable>(name, ""); });
  };
  EXPECT_TRUE(mentions(refusal("FULL"), "taken"));
  EXPECT_TRUE(mentions(refusal("a+b"), "letters"));
  EXPECT_TRUE(mentions(refusal(""), "letters"));
}

TEST_F(Catalog, ALibraryThatIsNoPluginIsRefused) {
  EXPECT_TRUE(mentions(refusal_of({.plugin = "absent.so"}), "cannot be loaded"));
}

TEST(Environment, CanNameAPolicyThatTheProgramAddedFirst) {
  setenv("FTGC_POLICY", "tunable:count=2", 1);
  add_tunable();
  EXPECT_EQ(options().policy, "tunable:count=2");
}

TEST(Environment, APolicyThatCallsBackWhileTheEngineStartsGetsAnError) {
  registry().add_policy("nosy", "", [](ftgc::Setup& setup) {
    options();
    return std::make_unique<Tunable>(setup);
  });
  setenv("FTGC_POLICY", "nosy", 1);
  EXPECT_TRUE(mentions(thrown_by<std::logic_error>(options), "while ftgc was starting"));
}

TEST_F(Catalog, ThePolicyCanChangeWhileThreadsCollect) {
  collect_eagerly();
  std::atomic<size_t> turn = 0;
  {
    const Repeater changer([&] { configure({collecting_policies[turn++ % 5]}); });
    in_parallel(3, [&](size_t /*index*/) {
      const auto ring = make_ring(1000);
      for (int i = 0; i < 100 || turn < 50; ++i) make_ring(1000);
    });
  }
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

}  // namespace
}  // namespace ftgc::test
