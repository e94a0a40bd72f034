cmake_minimum_required(VERSION 3.25)
project(ftgc VERSION 0.1.0 DESCRIPTION "A free-threaded object heap for C++20" LANGUAGES CXX)

option(FTGC_BUILD_TOOLS "Build the benchmarks and the ftgc command" ${PROJECT_IS_TOP_LEVEL})
option(FTGC_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FTGC_CHECKED "Catch misuse of the heap, at some cost in speed" OFF)
option(FTGC_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)

set(FTGC_VARIANTS biased atomic gil)

function(ftgc_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           $<$<BOOL:${FTGC_WERROR}>:-Werror>)
endfunction()

add_subdirectory(engine)

if(FTGC_BUILD_TOOLS)
  add_subdirectory(bench)
  add_subdirectory(experiments)
endif()

if(FTGC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
