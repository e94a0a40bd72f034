find_package(absl REQUIRED)
find_package(Python3 3.9 COMPONENTS Interpreter)

add_executable(ftgc_snapshot_tests snapshot_test.cc)
target_link_libraries(ftgc_snapshot_tests
  PRIVATE absl::strings ftgc_snapshot GTest::gmock GTest::gtest_main)
target_compile_definitions(ftgc_snapshot_tests
  PRIVATE SAMPLE_SNAPSHOT="${CMAKE_CURRENT_SOURCE_DIR}/sample.json")
ftgc_warnings(ftgc_snapshot_tests)
gtest_discover_tests(ftgc_snapshot_tests TEST_PREFIX snapshot. DISCOVERY_MODE PRE_TEST)

if(Python3_FOUND)
  add_test(NAME snapshot.python
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/heapsnapshot_test.py)
endif()
