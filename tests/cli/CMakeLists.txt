find_package(GTest REQUIRED)
find_program(NODE_COMMAND NAMES node nodejs)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(ftgc_cli_tests ${sources})
target_link_libraries(ftgc_cli_tests PRIVATE ftgc_analysis ftgc_runner GTest::gmock GTest::gtest_main)
target_compile_definitions(ftgc_cli_tests PRIVATE
  FTGC_COMMAND="$<TARGET_FILE:ftgc_command>"
  NODE_COMMAND="${NODE_COMMAND}"
  SAMPLE_SNAPSHOT="${PROJECT_SOURCE_DIR}/tests/snapshot/sample.json"
  TESTS_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")
target_precompile_headers(ftgc_cli_tests PRIVATE <filesystem> <gmock/gmock.h>)
add_dependencies(ftgc_cli_tests ftgc_command)
ftgc_warnings(ftgc_cli_tests)
target_compile_options(ftgc_cli_tests PRIVATE -O0 -Wno-missing-field-initializers)
gtest_discover_tests(ftgc_cli_tests TEST_PREFIX cli. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120)
