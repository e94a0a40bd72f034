find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(absl REQUIRED)

# In layers: each includes only those before it.
set(sources)
foreach(layer base memory threads counting lifetime collector collector/steering containers inspect)
  file(GLOB files CONFIGURE_DEPENDS src/${layer}/*.cc)
  list(APPEND sources ${files})
endforeach()
list(FILTER sources EXCLUDE REGEX "/(json|static_guard)\\.cc$")

# What a policy needs: the headers, and nothing to link.
add_library(ftgc_policy INTERFACE)
add_library(ftgc::policy ALIAS ftgc_policy)
set_target_properties(ftgc_policy PROPERTIES EXPORT_NAME policy)
target_compile_features(ftgc_policy INTERFACE cxx_std_20)
target_include_directories(
  ftgc_policy INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS ftgc_policy EXPORT ftgc-targets)

add_subdirectory(policies)

# ftgc/heap_analysis.h. It needs no engine, so it is compiled once, and the ftgc command has it too.
file(GLOB files CONFIGURE_DEPENDS src/inspect/analysis/*.cc)
add_library(ftgc_analysis OBJECT ${files} src/base/json.cc)
set_target_properties(ftgc_analysis PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(ftgc_analysis PRIVATE src)
target_link_libraries(ftgc_analysis PUBLIC ftgc::policy PRIVATE absl::str_format absl::strings)
ftgc_warnings(ftgc_analysis)

# This file is oneTBB's inline half. ThreadSanitizer cannot see the other half, so it must see
# neither; workers.cc tells it the order that the two provide.
set_source_files_properties(src/collector/tbb_arena.cc PROPERTIES COMPILE_OPTIONS
                                                                  -fno-sanitize=thread)

function(add_engine name variant)
  set(target ftgc_${name})
  add_library(${target} ${ARGN} ${sources} src/counting/schemes/${variant}.cc
                        $<TARGET_OBJECTS:ftgc_built_in_policies> $<TARGET_OBJECTS:ftgc_analysis>)
  add_library(ftgc::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${target} PUBLIC FTGC_VARIANT=${variant}
                                              $<$<BOOL:${FTGC_CHECKED}>:FTGC_CHECKED=1>)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_include_directories(${target} PRIVATE src)
  target_link_libraries(
    ${target}
    PUBLIC ftgc_policy Threads::Threads
    PRIVATE TBB::tbb absl::btree absl::cleanup absl::flat_hash_map absl::function_ref absl::str_format
            absl::strings absl::time ${CMAKE_DL_LIBS})
  ftgc_warnings(${target})
endfunction()

foreach(variant IN LISTS FTGC_VARIANTS)
  add_engine(${variant} ${variant})
  install(TARGETS ftgc_${variant} EXPORT ftgc-targets)
endforeach()

# For ftgc::counters(). Unless they are to be installed, they are built only for a program that
# links one.
option(FTGC_INSTALL_INSTRUMENTED "Build and install the libraries that keep counters" OFF)
foreach(variant biased atomic)
  add_engine(${variant}_instrumented ${variant} EXCLUDE_FROM_ALL)
  target_compile_definitions(ftgc_${variant}_instrumented PUBLIC FTGC_INSTRUMENTED=1)
  if(FTGC_INSTALL_INSTRUMENTED)
    set_target_properties(ftgc_${variant}_instrumented PROPERTIES EXCLUDE_FROM_ALL OFF)
    install(TARGETS ftgc_${variant}_instrumented EXPORT ftgc-targets)
  endif()
endforeach()

target_sources(ftgc_gil PRIVATE src/threads/static_guard.cc)
target_link_options(ftgc_gil PUBLIC LINKER:--wrap=__cxa_guard_acquire)

add_library(ftgc_default INTERFACE)
add_library(ftgc::ftgc ALIAS ftgc_default)
set_target_properties(ftgc_default PROPERTIES EXPORT_NAME ftgc)
target_link_libraries(ftgc_default INTERFACE ftgc_biased)
install(TARGETS ftgc_default EXPORT ftgc-targets)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ftgc)
write_basic_package_version_file(ftgc-config-version.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY include/ftgc TYPE INCLUDE)
install(EXPORT ftgc-targets NAMESPACE ftgc:: DESTINATION ${package_dir})
install(FILES cmake/ftgc-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/ftgc-config-version.cmake
        DESTINATION ${package_dir})
