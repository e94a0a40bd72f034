# The instrumented library is a build of its own, so these cannot join a variant's suite.
add_executable(ftgc_counters_test operations_test.cc histograms_test.cc ../../support/main.cc
                                  ../../support/threads.cc)
ftgc_warnings(ftgc_counters_test)
target_include_directories(ftgc_counters_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ftgc_counters_test PRIVATE ftgc::biased_instrumented GTest::gtest)
target_compile_options(ftgc_counters_test PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
gtest_discover_tests(ftgc_counters_test
  TEST_PREFIX instrumented.
  DISCOVERY_MODE PRE_TEST
  DISCOVERY_TIMEOUT ${test_timeout}
  PROPERTIES TIMEOUT ${test_timeout})

add_executable(example_observing_instrumented ${PROJECT_SOURCE_DIR}/docs/examples/observing.cc)
ftgc_warnings(example_observing_instrumented)
target_link_libraries(example_observing_instrumented PRIVATE ftgc::biased_instrumented)
add_test(NAME instrumented.Example.observing COMMAND example_observing_instrumented)
set_tests_properties(instrumented.Example.observing PROPERTIES TIMEOUT ${test_timeout})
