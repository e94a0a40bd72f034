find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
include(GoogleTest)

add_executable(ftgc_harness_tests
  checks_test.cc driver_test.cc histogram_test.cc pauses_test.cc statistics_test.cc trial_test.cc)
foreach(suite IN ITEMS micro heap standard containers)
  target_sources(ftgc_harness_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench/suites/${suite}.cc)
endforeach()
target_compile_definitions(ftgc_harness_tests
  PRIVATE BENCH_ADAPTER=Faulty BENCH_ADAPTER_HEADER="tests/bench/faulty.h")
target_compile_options(ftgc_harness_tests PRIVATE -O0)
target_link_libraries(ftgc_harness_tests
  PRIVATE ftgc_bench_harness GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json TBB::tbb)
ftgc_warnings(ftgc_harness_tests)
gtest_discover_tests(ftgc_harness_tests TEST_PREFIX bench. DISCOVERY_MODE PRE_TEST)

# ThreadSanitizer cannot follow a oneTBB that was not built for it.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set(serial_workload pipeline)
endif()

# Each workload checks its own result, so a small run of them all is a test.
function(add_worker_test name target)
  add_test(NAME bench.${name}
    COMMAND ${CMAKE_COMMAND} -Dworker=$<TARGET_FILE:${target}>
            -Dinput=${PROJECT_SOURCE_DIR}/tests/snapshot/sample.json
            -Dserial_workload=${serial_workload}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/worker_test.cmake)
  set_tests_properties(bench.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${ARGN}")
endfunction()

foreach(runtime IN LISTS FTGC_VARIANTS
        ITEMS biased_instrumented atomic_instrumented boehm cpython-3.14 cpython-3.14t shared_ptr)
  if(TARGET ftgc_bench_${runtime})
    add_worker_test(${runtime} ftgc_bench_${runtime})
  endif()
endforeach()

foreach(policy IN ITEMS full generational incremental mark-sweep none)
  add_worker_test(biased.${policy} ftgc_bench_biased FTGC_POLICY=${policy})
endforeach()

add_subdirectory(workloads)
