find_package(GTest REQUIRED)
find_program(NODE_COMMAND NAMES node nodejs)
include(GoogleTest)

add_executable(ftgc_cli_tests command_test.cc report_test.cc trial_test.cc)
target_link_libraries(ftgc_cli_tests
  PRIVATE ftgc_bench_harness ftgc_cli GTest::gmock GTest::gtest_main)
target_compile_definitions(ftgc_cli_tests PRIVATE
  FTGC_COMMAND="$<TARGET_FILE:ftgc_command>"
  NODE_COMMAND="${NODE_COMMAND}"
  SAMPLE_SNAPSHOT="${PROJECT_SOURCE_DIR}/tests/snapshot/sample.json")
add_dependencies(ftgc_cli_tests ftgc_command)
ftgc_warnings(ftgc_cli_tests)
gtest_discover_tests(ftgc_cli_tests TEST_PREFIX cli. DISCOVERY_MODE PRE_TEST)

# Each workload checks its own result, so a small run of the suite is a test.
foreach(runtime IN LISTS FTGC_VARIANTS ITEMS cpython std)
  if(TARGET ftgc_bench_${runtime})
    add_test(NAME bench.${runtime} COMMAND ftgc_bench_${runtime} --scale 0.01 --threads 1,2,3,4)
  endif()
endforeach()
