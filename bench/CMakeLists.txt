set(FTGC_CPYTHON "" CACHE STRING "A free-threaded CPython 3.14 executable to compare with, if any")

find_package(absl REQUIRED)
find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(mimalloc QUIET)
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
  harness/driver.cc harness/memory.cc harness/threads.cc harness/trial.cc)
target_compile_features(ftgc_bench_harness PUBLIC cxx_std_20)
target_include_directories(ftgc_bench_harness PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ftgc_bench_harness
  PUBLIC benchmark::benchmark
  PRIVATE absl::strings CLI11::CLI11 Threads::Threads)
set_target_properties(ftgc_bench_harness PROPERTIES POSITION_INDEPENDENT_CODE ON)
ftgc_warnings(ftgc_bench_harness)

foreach(variant IN LISTS FTGC_VARIANTS)
  add_executable(ftgc_bench_${variant} runtimes/ftgc/features.cc runtimes/ftgc/main.cc)
  target_link_libraries(ftgc_bench_${variant} PRIVATE ftgc_bench_harness ftgc::${variant} TBB::tbb)
  ftgc_worker(ftgc_bench_${variant} bench-${variant})
endforeach()

# A sanitizer has its own allocator, and cannot follow the locks of these libraries.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_executable(ftgc_bench_std runtimes/std.cc)
  target_link_libraries(ftgc_bench_std PRIVATE ftgc_bench_harness TBB::tbb Threads::Threads)
  if(mimalloc_FOUND)
    target_link_libraries(ftgc_bench_std PRIVATE mimalloc)
  else()
    message(STATUS "mimalloc was not found, so bench-std uses the system's allocator")
  endif()
  ftgc_worker(ftgc_bench_std bench-std)
endif()

if(FTGC_CPYTHON)
  add_subdirectory(runtimes/cpython)
else()
  # The command measures the workers that it finds, and this one would no longer be rebuilt.
  file(REMOVE ${worker_directory}/bench-cpython)
endif()
