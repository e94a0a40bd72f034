# Each source here is a plugin that is linked in, so adding one takes no other edit. They see only
# the public headers, and are compiled once for all variants.
file(GLOB files CONFIGURE_DEPENDS *.cc)

foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  string(MAKE_C_IDENTIFIER ftgc_built_in_${name} entry)
  set_source_files_properties(${file} PROPERTIES COMPILE_DEFINITIONS FTGC_PLUGIN_ENTRY=${entry})
  string(APPEND declarations "extern \"C\" void ${entry}(ftgc::Registry&);\n")
  string(APPEND calls "  ${entry}(registry);\n")
endforeach()

file(CONFIGURE OUTPUT built_ins.cc @ONLY CONTENT [[
#include <ftgc/policy.h>

@declarations@
namespace ftgc::detail {
void register_built_ins(Registry& registry) {
@calls@}
}
]])

add_library(ftgc_built_in_policies OBJECT ${files} ${CMAKE_CURRENT_BINARY_DIR}/built_ins.cc)
set_target_properties(ftgc_built_in_policies PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(ftgc_built_in_policies PRIVATE ftgc::policy absl::btree)
ftgc_warnings(ftgc_built_in_policies)
