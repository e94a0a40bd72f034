find_package(GTest 1.12 REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

# Seconds. Only a hang should come near it, even under ThreadSanitizer on a busy machine.
set(test_timeout 120)

file(GLOB suite_sources CONFIGURE_DEPENDS
  support/*.cc memory/*.cc threads/*.cc counting/*.cc lifetime/*.cc collector/*.cc
  containers/*.cc inspect/*.cc tbb/*.cc)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.cc)

set(FTGC_TEST_VARIANTS ${FTGC_VARIANTS} CACHE STRING "The variants that get a test suite")

foreach(variant IN LISTS FTGC_TEST_VARIANTS)
  set(suite ftgc_tests_${variant})
  add_executable(${suite} ${suite_sources})
  ftgc_warnings(${suite})
  target_include_directories(${suite} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${suite} PRIVATE ftgc::${variant} GTest::gtest TBB::tbb
                                         nlohmann_json::nlohmann_json)
  target_precompile_headers(${suite} PRIVATE support/support.h)
  # Enough to inline the fast paths and drop dead stores, in half the time of a full optimisation.
  target_compile_options(${suite} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  gtest_discover_tests(${suite}
    TEST_PREFIX ${variant}.
    DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT ${test_timeout}
    PROPERTIES TIMEOUT ${test_timeout})

  foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    set(example example_${name}_${variant})
    add_executable(${example} ${source})
    ftgc_warnings(${example})
    target_link_libraries(${example} PRIVATE ftgc::${variant} TBB::tbb)
    add_test(NAME ${variant}.Example.${name} COMMAND ${example})
    set_tests_properties(${variant}.Example.${name} PROPERTIES TIMEOUT ${test_timeout})
  endforeach()
endforeach()

add_subdirectory(inspect/counters)
add_subdirectory(misuse)
add_subdirectory(package)
if(FTGC_BUILD_TOOLS)
  add_subdirectory(bench)
  add_subdirectory(cli)
  add_subdirectory(lab)
  add_subdirectory(policies)
  add_subdirectory(snapshot)
endif()
