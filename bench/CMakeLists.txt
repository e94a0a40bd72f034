find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

# Variants cannot share a program, so the ftgc command runs workers. They lie in ../libexec/ftgc
# from it, in the build tree as in an installation.
set(worker_directory ${PROJECT_BINARY_DIR}/libexec/ftgc)
add_custom_target(ftgc_workers)
set_target_properties(ftgc_workers PROPERTIES WORKER_DIRECTORY ${worker_directory})

function(ftgc_worker target file_name)
  get_target_property(directory ftgc_workers WORKER_DIRECTORY)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file_name}
    RUNTIME_OUTPUT_DIRECTORY ${directory}
    LIBRARY_OUTPUT_DIRECTORY ${directory})
  ftgc_warnings(${target})
  add_dependencies(ftgc_workers ${target})
  cmake_path(SET destination NORMALIZE ${CMAKE_INSTALL_BINDIR}/../libexec/ftgc)
  install(TARGETS ${target} DESTINATION ${destination})
endfunction()

add_subdirectory(snapshot)

add_library(ftgc_bench_harness STATIC
  harness/clock.cc harness/driver.cc harness/histogram.cc harness/memory.cc harness/parameter.cc
  harness/pauses.cc harness/protocol.cc harness/statistics.cc harness/threads.cc harness/trial.cc)
target_compile_features(ftgc_bench_harness PUBLIC cxx_std_20)
target_include_directories(ftgc_bench_harness PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ftgc_bench_harness
  PUBLIC Threads::Threads
  PRIVATE absl::str_format absl::strings CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(ftgc_bench_harness PROPERTIES POSITION_INDEPENDENT_CODE ON)
ftgc_warnings(ftgc_bench_harness)

# Compiles the portable workloads into `target`, for the adapter in runtimes/`runtime`.
function(ftgc_add_workloads target runtime)
  foreach(suite IN ITEMS micro heap standard containers larger)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/bench/suites/${suite}.cc)
  endforeach()
  target_compile_definitions(${target} PRIVATE BENCH_ADAPTER="bench/runtimes/${runtime}/adapter.h")
  target_link_libraries(${target} PRIVATE ftgc_bench_harness ftgc_snapshot TBB::tbb)
endfunction()

foreach(variant IN LISTS FTGC_VARIANTS)
  add_executable(ftgc_bench_${variant} runtimes/ftgc/main.cc suites/features.cc suites/studies.cc)
  ftgc_add_workloads(ftgc_bench_${variant} ftgc)
  target_link_libraries(ftgc_bench_${variant} PRIVATE ftgc::${variant})
  ftgc_worker(ftgc_bench_${variant} bench-${variant})
endforeach()
