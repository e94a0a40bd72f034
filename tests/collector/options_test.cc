#include "support/support.h"

namespace ftgc::test {
namespace {

using Configure = HeapTest;

TEST_F(Configure, ChangesOnlyTheOptionsThatAreSet) {
  configure({.heap_limit = 64 * mib, .stall_timeout = 3s});
  on_unattached_thread([] { configure({.growth_percent = 50}); });
  const Options now = options();
  EXPECT_EQ(now.heap_limit, 64 * mib);
  EXPECT_EQ(now.stall_timeout, 3s);
  EXPECT_EQ(now.growth_percent, 50U);
  EXPECT_EQ(now.min_growth, 4 * mib);
}

std::string refusal_of(const Options& changes) {
  return thrown_by<std::invalid_argument>([&] { configure(changes); });
}

TEST_F(Configure, NamesABadValueAndChangesNothing) {
  EXPECT_TRUE(mentions(refusal_of({.policy = "nonesuch", .heap_limit = mib}), "nonesuch"));
  EXPECT_TRUE(
      mentions(refusal_of({.heap_limit = mib, .switch_interval = -1ms}), "switch_interval"));
  EXPECT_TRUE(mentions(refusal_of({.heap_limit = mib, .stall_timeout = -1s}), "stall_timeout"));
  EXPECT_EQ(options().heap_limit, 0U);
  EXPECT_EQ(options().policy, "adaptive");
}

// These have no fixture, because the environment is read when the engine is first used.

TEST(Environment, WithNothingSetTheDefaultsHold) {
  const Options now = options();
  EXPECT_EQ(now.policy, "adaptive");
  EXPECT_EQ(now.trigger, "policy+request+idle");
  EXPECT_EQ(now.heap_limit, 0U);
  EXPECT_EQ(now.collector_threads, 0U);
  EXPECT_EQ(now.min_growth, 4 * mib);
  EXPECT_EQ(now.growth_percent, 100U);
  EXPECT_EQ(now.switch_interval, 5ms);
  EXPECT_EQ(now.stall_timeout, 10s);
  EXPECT_EQ(now.finalizer_thread, false);
  EXPECT_TRUE(is_enabled());
}

TEST(Environment, EveryOptionHasAVariable) {
  setenv("FTGC_POLICY", "full", 1);
  setenv("FTGC_TRIGGER", "growth:bytes=1M+exit", 1);
  setenv("FTGC_HEAP_LIMIT", "2G", 1);
  setenv("FTGC_MIN_GROWTH", "256M", 1);
  setenv("FTGC_COLLECTOR_THREADS", "3", 1);
  setenv("FTGC_GROWTH_PERCENT", "40", 1);
  setenv("FTGC_SWITCH_INTERVAL", "7ms", 1);
  setenv("FTGC_STALL_TIMEOUT", "20s", 1);
  setenv("FTGC_FINALIZER_THREAD", "1", 1);
  const Options now = options();
  EXPECT_EQ(now.policy, "full");
  EXPECT_EQ(now.trigger, "growth:bytes=1M+exit");
  EXPECT_EQ(now.heap_limit, 2048 * mib);
  EXPECT_EQ(now.min_growth, 256 * mib);
  EXPECT_EQ(now.collector_threads, 3U);
  EXPECT_EQ(now.growth_percent, 40U);
  EXPECT_EQ(now.switch_interval, 7ms);
  EXPECT_EQ(now.stall_timeout, 20s);
  EXPECT_EQ(now.finalizer_thread, true);
}

TEST(Environment, AVariableTakesEffectAndConfigureOverridesIt) {
  setenv("FTGC_HEAP_LIMIT", "1048576", 1);
  const Attached attached;
  EXPECT_THROW(make_chain(100'000), std::bad_alloc);
  configure({.heap_limit = 0});
  EXPECT_NO_THROW(make_chain(100'000));
}

TEST(Environment, ABadValueStopsAnAttach) {
  setenv("FTGC_HEAP_LIMIT", "lots", 1);
  EXPECT_TRUE(mentions(thrown_by<std::invalid_argument>([] { const Attached attached; }),
                       "FTGC_HEAP_LIMIT"));
  EXPECT_FALSE(is_attached());
}

TEST(Environment, ABadValueStopsConfigure) {
  setenv("FTGC_MIN_GROWTH", "lots", 1);
  EXPECT_TRUE(mentions(refusal_of({}), "FTGC_MIN_GROWTH"));
}

using BadVariable = testing::TestWithParam<std::string>;

TEST_P(BadVariable, IsNamedWithItsValue) {
  const size_t equals = GetParam().find('=');
  const std::string name = GetParam().substr(0, equals);
  const std::string value = GetParam().substr(equals + 1);
  setenv(name.c_str(), value.c_str(), 1);
  const std::string message = thrown_by<std::invalid_argument>(options);
  EXPECT_TRUE(mentions(message, name));
  EXPECT_TRUE(mentions(message, value));
}

INSTANTIATE_TEST_SUITE_P(
    , BadVariable,
    testing::Values("FTGC_POLICY=nonesuch", "FTGC_POLICY=full:speed=11", "FTGC_TRIGGER=moon",
                    "FTGC_PLUGIN=No/Such.so", "FTGC_HEAP_LIMIT=12Q", "FTGC_HEAP_LIMIT=-1",
                    "FTGC_HEAP_LIMIT=99999999999999G", "FTGC_MIN_GROWTH=M",
                    "FTGC_COLLECTOR_THREADS=two", "FTGC_COLLECTOR_THREADS=4294967297",
                    "FTGC_GROWTH_PERCENT=1x", "FTGC_SWITCH_INTERVAL=fast",
                    "FTGC_SWITCH_INTERVAL=-5ms", "FTGC_STALL_TIMEOUT=10parsecs",
                    "FTGC_FINALIZER_THREAD=perhaps"));

}  // namespace
}  // namespace ftgc::test
