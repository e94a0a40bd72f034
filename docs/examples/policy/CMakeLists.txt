cmake_minimum_required(VERSION 3.25)
project(backoff LANGUAGES CXX)

find_package(ftgc REQUIRED)
add_library(backoff MODULE backoff.cc)
target_link_libraries(backoff PRIVATE ftgc::policy)
