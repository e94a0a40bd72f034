add_executable(ftgc_workload_tests larger_test.cc studies_test.cc)
# ThreadSanitizer cannot follow a oneTBB that was not built for it.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  target_sources(ftgc_workload_tests PRIVATE task_team_test.cc)
endif()
target_link_libraries(ftgc_workload_tests
  PRIVATE ftgc::biased ftgc_bench_harness ftgc_snapshot GTest::gtest_main TBB::tbb)
target_compile_options(ftgc_workload_tests PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
ftgc_warnings(ftgc_workload_tests)
gtest_discover_tests(ftgc_workload_tests
  TEST_PREFIX workloads.
  DISCOVERY_MODE PRE_TEST
  PROPERTIES TIMEOUT ${test_timeout})
