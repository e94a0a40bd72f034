set(FTGC_CPYTHON_FT "" CACHE STRING "A free-threaded CPython 3.14 to compare with, if any")
set(FTGC_CPYTHON_GIL "" CACHE STRING "A CPython 3.14 with the GIL to compare with, if any")
option(FTGC_BENCH_INSTRUMENTED "Build workers that count shared writes and lock waits" OFF)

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

# The command measures the workers that it finds, and this one would no longer be rebuilt.
function(ftgc_omit_worker name reason)
  message(STATUS "bench-${name} is left out: ${reason}")
  file(REMOVE ${worker_directory}/bench-${name})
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

# Compiles the portable workloads into `target`, for the struct `adapter` in runtimes/`runtime`.
function(ftgc_add_workloads target runtime adapter)
  foreach(suite IN ITEMS micro heap standard containers larger)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/bench/suites/${suite}.cc)
  endforeach()
  target_compile_definitions(${target} PRIVATE
    BENCH_ADAPTER=${adapter} BENCH_ADAPTER_HEADER="bench/runtimes/${runtime}/adapter.h")
  target_link_libraries(${target} PRIVATE ftgc_bench_harness ftgc_snapshot TBB::tbb)
endfunction()

function(ftgc_engine_worker engine)
  set(target ftgc_bench_${engine})
  add_executable(${target} runtimes/ftgc/main.cc suites/features.cc suites/studies.cc)
  ftgc_add_workloads(${target} ftgc Ftgc)
  target_link_libraries(${target} PRIVATE ftgc::${engine})
  string(REPLACE _ - name ${engine})
  ftgc_worker(${target} bench-${name})
endfunction()

foreach(variant IN LISTS FTGC_VARIANTS)
  ftgc_engine_worker(${variant})
  if(TARGET ftgc::${variant}_instrumented)
    if(FTGC_BENCH_INSTRUMENTED)
      ftgc_engine_worker(${variant}_instrumented)
    else()
      ftgc_omit_worker(${variant}-instrumented "FTGC_BENCH_INSTRUMENTED is off")
    endif()
  endif()
endforeach()

# A sanitizer has its own allocator, and cannot follow the locks of these libraries.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_subdirectory(runtimes/boehm)
  add_subdirectory(runtimes/cpython)
  add_subdirectory(runtimes/shared_ptr)
endif()
