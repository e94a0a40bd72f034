set(FTGC_TEST_CPYTHON "" CACHE FILEPATH "CPython 3.14t, to compare the engine with")
find_program(python_on_path python3.14t NO_CACHE)
set(python "")
foreach(candidate IN LISTS FTGC_TEST_CPYTHON FTGC_CPYTHON_FT python_on_path)
  if(candidate AND NOT python)
    set(python ${candidate})
  endif()
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(ftgc_lab_tests ${sources})
target_link_libraries(ftgc_lab_tests PRIVATE ftgc_lab GTest::gmock GTest::gtest_main)
target_compile_definitions(ftgc_lab_tests PRIVATE
  CPYTHON_PROGRAM="${CMAKE_CURRENT_SOURCE_DIR}/cpython.py"
  FTGC_CPYTHON="${python}"
  SCENES_DIRECTORY="${PROJECT_SOURCE_DIR}/docs/examples/scenes")
ftgc_warnings(ftgc_lab_tests)
gtest_discover_tests(ftgc_lab_tests TEST_PREFIX lab. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120)
