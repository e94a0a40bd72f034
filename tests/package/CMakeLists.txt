set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(client_build ${CMAKE_CURRENT_BINARY_DIR}/client)

add_test(NAME Package.RemoveTheLastInstall
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix} ${client_build})
add_test(NAME Package.Installs
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
add_test(NAME Package.ServesAClientOfEachTarget
  COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/client ${client_build}
    --build-generator ${CMAKE_GENERATOR}
    --build-options
      -DCMAKE_PREFIX_PATH=${prefix}
      -DINSTRUMENTED=${FTGC_INSTALL_INSTRUMENTED}
      -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
      "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}"
    --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure --no-tests=error)
set_tests_properties(Package.RemoveTheLastInstall PROPERTIES FIXTURES_SETUP empty_prefix)
set_tests_properties(Package.Installs PROPERTIES
  FIXTURES_REQUIRED empty_prefix FIXTURES_SETUP installed)
set_tests_properties(Package.ServesAClientOfEachTarget PROPERTIES FIXTURES_REQUIRED installed)

add_library(ftgc_client OBJECT client/client.cc)
add_library(ftgc_gil_library OBJECT library.cc)
ftgc_warnings(ftgc_client)
ftgc_warnings(ftgc_gil_library)
target_link_libraries(ftgc_client PRIVATE ftgc::biased)
target_link_libraries(ftgc_gil_library PRIVATE ftgc::gil)

# expect_link_error(NAME PATTERN LIBRARY...)
# Links code for two variants with the given libraries.
function(expect_link_error name pattern)
  add_executable(${name} EXCLUDE_FROM_ALL
    $<TARGET_OBJECTS:ftgc_client> $<TARGET_OBJECTS:ftgc_gil_library>)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_test(NAME LinkError.${name}
    COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target ${name})
  set_tests_properties(LinkError.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${pattern}"
    RESOURCE_LOCK build_tree)
endfunction()

expect_link_error(MixedVariantsWithOneLibrary "undefined [^\n]*gil" ftgc::biased)
expect_link_error(MixedVariantsWithBothLibraries "multiple definition|duplicate symbol"
  ftgc::biased ftgc::gil)
