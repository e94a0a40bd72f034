find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

add_library(ftgc_cli STATIC
  headline/command.cc headline/jobs.cc headline/report.cc headline/samples.cc
  process.cc replay/command.cc table.cc workers.cc)
list(JOIN FTGC_VARIANTS "," variant_names)
set_source_files_properties(workers.cc PROPERTIES
  COMPILE_DEFINITIONS FTGC_VARIANTS="${variant_names}")
target_link_libraries(ftgc_cli PRIVATE absl::cleanup TBB::tbb Threads::Threads)

foreach(library ftgc_cli)
  target_compile_features(${library} PUBLIC cxx_std_20)
  target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${library}
    PUBLIC absl::str_format absl::strings nlohmann_json::nlohmann_json)
  ftgc_warnings(${library})
endforeach()

foreach(variant IN LISTS FTGC_VARIANTS)
  add_executable(ftgc_replay_${variant} replay/worker.cc)
  target_link_libraries(ftgc_replay_${variant}
    PRIVATE ftgc_bench_harness ftgc_cli ftgc_snapshot ftgc::${variant})
  ftgc_worker(ftgc_replay_${variant} replay-${variant})
endforeach()

add_executable(ftgc_command main.cc)
target_compile_definitions(ftgc_command PRIVATE FTGC_VERSION="${PROJECT_VERSION}")
target_link_libraries(ftgc_command PRIVATE ftgc_cli CLI11::CLI11)
set_target_properties(ftgc_command PROPERTIES
  OUTPUT_NAME ftgc
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(ftgc_command ftgc_workers)
ftgc_warnings(ftgc_command)
install(TARGETS ftgc_command)
