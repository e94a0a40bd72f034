#pragma once

#include <chrono>
#include <cstddef>
#include <functional>

#include <ftgc/ftgc.h>
#include <gtest/gtest.h>

#include "support/objects.h"

namespace ftgc::test {

using namespace std::chrono_literals;

inline constexpr size_t kib = 1024;
inline constexpr size_t mib = 1024 * kib;
inline constexpr bool has_gil = variant == "gil";

// An attached thread and an empty heap that collects only when asked. The heap is never destroyed,
// so each test needs a process of its own, which CTest gives it.
class HeapTest : public testing::Test {
 protected:
  void SetUp() override;

 private:
  Attached attached_;
};

class BiasedTest : public HeapTest {
 protected:
  void SetUp() override;
};

enum class Death { by_count, in_cycle };
void PrintTo(Death death, std::ostream* out);  // NOLINT(readability-identifier-naming)

// For promises that hold however an object dies. Instantiate with FOR_EACH_DEATH.
class MortalityTest : public HeapTest, public testing::WithParamInterface<Death> {
 protected:
  // Drops the last reference to the victim, having first tied it into a cycle if the test asks.
  static void kill(Ref<Actor>& victim);
};

#define FOR_EACH_DEATH(suite) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(Death::by_count, Death::in_cycle))

// Makes automatic collections frequent.
void collect_eagerly();

// Makes several times the garbage that it takes to start one of those collections.
void cross_the_threshold();

inline size_t live_objects() { return stats().live_objects; }

// Holds many of the references that `copy` gives, on each kind of thread in turn, and expects the
// object's header to stay as it is meanwhile.
void expect_no_shared_writes(const std::function<Ref<Object>()>& copy);

}  // namespace ftgc::test
