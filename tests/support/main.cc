#include <gtest/gtest.h>

int main(int argc, char** argv) {
  // The child of a death test must be a new process too: a fork would inherit the heap.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
