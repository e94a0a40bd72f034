include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(TBB)
find_dependency(absl)

include("${CMAKE_CURRENT_LIST_DIR}/ftgc-targets.cmake")
