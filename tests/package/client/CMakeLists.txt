cmake_minimum_required(VERSION 3.25)
project(client LANGUAGES CXX)

find_package(ftgc REQUIRED)
enable_testing()

function(add_client target variant)
  add_executable(client_${target} client.cc)
  target_link_libraries(client_${target} PRIVATE ftgc::${target})
  add_test(NAME ${target} COMMAND client_${target} ${variant})
endfunction()

add_client(ftgc biased)
add_client(atomic atomic)
add_client(gil gil)
if(INSTRUMENTED)
  add_client(biased_instrumented biased)
  add_client(atomic_instrumented atomic)
endif()
