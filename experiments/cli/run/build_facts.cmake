# Writes OUTPUT, a header with COMPILER and the commit of SOURCE. It runs at every build, and
# touches the header only if that has changed.
execute_process(
  COMMAND git --git-dir=${SOURCE}/.git rev-parse --short=12 HEAD
  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(commit)
  # Publishing results or editing an experiment changes nothing that is measured.
  execute_process(
    COMMAND git -C ${SOURCE} --no-optional-locks status --porcelain -- CMakeLists.txt engine bench
    OUTPUT_VARIABLE changes ERROR_QUIET)
  if(changes)
    string(APPEND commit " with changes")
  endif()
else()
  set(commit unknown)
endif()

file(CONFIGURE OUTPUT ${OUTPUT} ESCAPE_QUOTES CONTENT [[
#pragma once

namespace cli {
inline constexpr const char* built_with = "@COMPILER@";
inline constexpr const char* built_from = "@commit@";
}
]])
