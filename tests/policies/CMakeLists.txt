foreach(plugin bad_policies nonsense_policy)
  add_library(ftgc_${plugin} MODULE ${plugin}.cc)
  target_include_directories(ftgc_${plugin} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(ftgc_${plugin} PRIVATE ftgc::policy)
  ftgc_warnings(ftgc_${plugin})
endforeach()

list(JOIN FTGC_TEST_VARIANTS "," tested_variants)
add_executable(ftgc_policy_tests command_test.cc conformance_test.cc)
target_link_libraries(ftgc_policy_tests PRIVATE ftgc_cli GTest::gmock GTest::gtest_main)
target_compile_definitions(ftgc_policy_tests PRIVATE
  FTGC_COMMAND="$<TARGET_FILE:ftgc_command>"
  BAD_PLUGIN="$<TARGET_FILE:ftgc_bad_policies>"
  NONSENSE_PLUGIN="$<TARGET_FILE:ftgc_nonsense_policy>"
  TESTED_VARIANTS="${tested_variants}")
target_compile_options(ftgc_policy_tests PRIVATE -O0 -Wno-missing-field-initializers)
add_dependencies(ftgc_policy_tests ftgc_command ftgc_bad_policies ftgc_nonsense_policy)
foreach(variant IN LISTS FTGC_VARIANTS)
  add_dependencies(ftgc_policy_tests ftgc_policies_${variant})
endforeach()
ftgc_warnings(ftgc_policy_tests)

# One test runs a whole suite of checks.
math(EXPR suite_timeout "5 * ${test_timeout}")
gtest_discover_tests(ftgc_policy_tests
  TEST_PREFIX policies.
  NO_PRETTY_VALUES
  DISCOVERY_MODE PRE_TEST
  PROPERTIES TIMEOUT ${suite_timeout})

# The tutorial builds this itself. Here it meets the project's warnings and linter.
add_library(ftgc_tutorial_policy OBJECT ${PROJECT_SOURCE_DIR}/docs/examples/policy/backoff.cc)
target_link_libraries(ftgc_tutorial_policy PRIVATE ftgc::policy)
ftgc_warnings(ftgc_tutorial_policy)

add_test(NAME policies.Tutorial
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.sh ${PROJECT_SOURCE_DIR}/docs
    ${PROJECT_BINARY_DIR}/tests/package/prefix ${CMAKE_CURRENT_BINARY_DIR}/tutorial)
set_tests_properties(policies.Tutorial PROPERTIES
  ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}"
  FIXTURES_REQUIRED installed
  TIMEOUT ${suite_timeout})
