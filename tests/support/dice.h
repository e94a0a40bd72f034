#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

#include <gtest/gtest.h>

namespace ftgc::test {

// New in each run, unless --gtest_random_seed gives one.
inline uint64_t seed() {
  return static_cast<uint64_t>(testing::UnitTest::GetInstance()->random_seed());
}

// While it exists, each failure says how to repeat the run.
class Dice : public std::mt19937_64 {
 public:
  Dice() : std::mt19937_64(test::seed()) {}

  size_t below(size_t bound) { return (*this)() % bound; }

 private:
  testing::ScopedTrace trace_{__FILE__, __LINE__,
                              testing::Message() << "--gtest_random_seed=" << test::seed()};
};

}  // namespace ftgc::test
