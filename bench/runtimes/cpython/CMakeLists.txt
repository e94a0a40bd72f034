# Builds bench-cpython-`version` for the interpreter that the cache entry `variable` names.
function(ftgc_cpython_worker version variable)
  set(python "${${variable}}")
  if(NOT python)
    ftgc_omit_worker(cpython-${version} "${variable} is not set")
    return()
  endif()

  execute_process(
    COMMAND ${python} -I -c [[
import sys, sysconfig
if sysconfig.get_config_var("LDVERSION") != sys.argv[1]:
    sys.exit("it is Python " + sys.version)
print(sys.executable, sysconfig.get_path("include"), sysconfig.get_config_var("EXT_SUFFIX"),
      sep=";", end="")]] ${version}
    OUTPUT_VARIABLE facts
    ERROR_VARIABLE complaint
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${variable} must name the executable of CPython ${version}, "
                        "and ${python} is not one: ${complaint} (${status})")
  endif()
  list(POP_FRONT facts interpreter headers suffix)
  if(NOT EXISTS ${headers}/Python.h)
    message(FATAL_ERROR "${python} is installed without its headers: no ${headers}/Python.h")
  endif()

  # Each interpreter finds its own module by the suffix.
  set(launcher ftgc_bench_cpython-${version})
  set(module ${launcher}_module)
  add_library(${module} MODULE interpreter.cc module.cc threads.cc)
  ftgc_add_workloads(${module} cpython CPython)
  target_include_directories(${module} SYSTEM PRIVATE ${headers})
  # Calls into the interpreter go straight through the offset table, and the module's own are direct.
  target_compile_options(${module} PRIVATE -fno-plt)
  set_target_properties(${module} PROPERTIES PREFIX "" SUFFIX ${suffix} CXX_VISIBILITY_PRESET hidden)
  ftgc_worker(${module} ftgc_bench)

  add_executable(${launcher} launcher.cc)
  target_compile_features(${launcher} PRIVATE cxx_std_20)
  target_compile_definitions(${launcher} PRIVATE FTGC_CPYTHON="${interpreter}")
  add_dependencies(${launcher} ${module})
  ftgc_worker(${launcher} bench-cpython-${version})
endfunction()

ftgc_cpython_worker(3.14t FTGC_CPYTHON_FT)
ftgc_cpython_worker(3.14 FTGC_CPYTHON_GIL)
