find_package(absl REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)

add_library(ftgc_snapshot STATIC document.cc graph.cc layout.cc nodes.cc snapshot.cc)
target_compile_features(ftgc_snapshot PUBLIC cxx_std_20)
target_include_directories(ftgc_snapshot PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ftgc_snapshot
  PUBLIC ftgc::policy
  PRIVATE absl::flat_hash_map absl::str_format absl::strings nlohmann_json::nlohmann_json simdjson::simdjson)
set_target_properties(ftgc_snapshot PROPERTIES POSITION_INDEPENDENT_CODE ON)
ftgc_warnings(ftgc_snapshot)
