# shellcheck shell=bash
# What the tests need on top of what the build does.
# shellcheck disable=SC2034  # read by the scripts that source this file
test_packages=(libgtest-dev libgmock-dev)

# Node writes the heap snapshot that the command's tests replay. Any install of it will do.
command -v node >/dev/null || test_packages+=(nodejs)
