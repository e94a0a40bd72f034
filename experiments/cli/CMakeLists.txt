find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(READ report/style.css style_sheet)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/style.css)
configure_file(report/style.h.in ${generated}/style.h @ONLY)

# A result names the flags, but for any that holds a path.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
list(FILTER flags EXCLUDE REGEX "[/\\\"]")
if(FTGC_CHECKED)
  list(APPEND flags checked)
endif()
list(JOIN flags " " flags)
set(write_build_facts ${CMAKE_COMMAND}
  "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${flags}"
  -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${generated}/build_facts.h
  -P ${CMAKE_CURRENT_SOURCE_DIR}/run/build_facts.cmake)
execute_process(COMMAND ${write_build_facts})  # for a linter, which builds nothing
add_custom_target(ftgc_build_facts
  COMMAND ${write_build_facts} BYPRODUCTS ${generated}/build_facts.h
  COMMENT "Looking up the commit" VERBATIM)

# What the command and the workers that print for it share.
add_library(ftgc_cli STATIC
  escape_html.cc lab/command.cc files.cc process.cc replay/command.cc table.cc workers.cc)
list(JOIN FTGC_VARIANTS "," variant_names)
set_source_files_properties(workers.cc PROPERTIES
  COMPILE_DEFINITIONS FTGC_VARIANTS="${variant_names}")
target_compile_features(ftgc_cli PUBLIC cxx_std_20)
target_include_directories(ftgc_cli PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ftgc_cli
  PUBLIC absl::str_format absl::strings nlohmann_json::nlohmann_json
  PRIVATE Threads::Threads)

file(GLOB runner_sources CONFIGURE_DEPENDS
  analysis/*.cc experiment/*.cc report/*.cc result/*.cc run/*.cc)
add_library(ftgc_runner STATIC ${runner_sources} commands.cc protocol.cc)
add_dependencies(ftgc_runner ftgc_build_facts)
target_include_directories(ftgc_runner PRIVATE ${generated})
target_link_libraries(ftgc_runner
  PUBLIC ftgc_cli
  PRIVATE absl::time TBB::tbb tomlplusplus::tomlplusplus)
target_precompile_headers(ftgc_runner PRIVATE
  <algorithm> <filesystem> <functional> <map> <set>
  <absl/strings/str_format.h> <absl/strings/str_join.h> <absl/strings/str_split.h>)

add_executable(ftgc_command main.cc heap/command.cc heap/drawing.cc heap/names.cc heap/summary.cc)
target_compile_definitions(ftgc_command PRIVATE FTGC_VERSION="${PROJECT_VERSION}")
target_link_libraries(ftgc_command PRIVATE ftgc_analysis ftgc_runner ftgc_snapshot CLI11::CLI11)
set_target_properties(ftgc_command PROPERTIES
  OUTPUT_NAME ftgc
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS ftgc_command)

# The command and all that it runs.
add_custom_target(ftgc_tools)
add_dependencies(ftgc_tools ftgc_command ftgc_workers)

foreach(target ftgc_cli ftgc_runner ftgc_command)
  ftgc_warnings(${target})
  # The command mostly waits for its workers, so the time to build it matters more than its speed.
  target_compile_options(${target} PRIVATE
    $<$<NOT:$<CONFIG:Debug>>:-Og> -Wno-missing-field-initializers)
endforeach()

foreach(variant IN LISTS FTGC_VARIANTS)
  add_executable(ftgc_replay_${variant} replay/worker.cc)
  target_link_libraries(ftgc_replay_${variant}
    PRIVATE ftgc_bench_harness ftgc_cli ftgc_snapshot ftgc::${variant})
  ftgc_worker(ftgc_replay_${variant} replay-${variant})
endforeach()

add_subdirectory(policies)
add_subdirectory(lab)
