# Building the file with no mistake turned on shows that each error below comes from its mistake.
add_library(ftgc_misuse OBJECT misuse.cc)
ftgc_warnings(ftgc_misuse)
target_link_libraries(ftgc_misuse PRIVATE ftgc::ftgc)

# expect_compile_error(PATTERN MISTAKE...)
function(expect_compile_error pattern)
  foreach(mistake IN LISTS ARGN)
    add_test(NAME CompileError.${mistake}
      COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -D${mistake}
        -I${PROJECT_SOURCE_DIR}/engine/include ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cc)
    set_tests_properties(CompileError.${mistake} PROPERTIES
      PASS_REGULAR_EXPRESSION "error: [^\n]*${pattern}"
      TIMEOUT ${test_timeout})
  endforeach()
endfunction()

expect_compile_error("as a base: once, public, and not virtual"
  VIRTUAL_BASE PRIVATE_BASE REPEATED_BASE MAKE_UNMANAGED)
expect_compile_error("trace must be one public member function"
  PRIVATE_TRACE TRACE_WITHOUT_TRACER TRACE_BY_VALUE TRACE_WITH_RESULT)
expect_compile_error("finalize must be one public member function"
  PRIVATE_FINALIZE FINALIZE_WITH_ARGUMENT FINALIZE_WITH_RESULT)
expect_compile_error("takes Ref, AtomicRef and Weak fields"
  VISIT_RAW_POINTER VISIT_NUMBERS VISIT_SHARED_POINTER)
expect_compile_error("needs the field itself, not a temporary" VISIT_TEMPORARY)
expect_compile_error("deleted function.*write ftgc::make" NEW NEW_ARRAY)
expect_compile_error("action takes no argument" ACTION_WITH_ARGUMENT)
expect_compile_error("does not remove const" CAST_AWAY_CONST)
