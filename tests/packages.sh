# shellcheck shell=bash
# What the tests need on top of what the build does.
# shellcheck disable=SC2034,SC2154  # sourced after .scripts/packages.sh, by scripts that read this
test_packages=(libgtest-dev libgmock-dev "${report_packages[@]}" "${peer_packages[@]}")

# Node writes the heap snapshot that the command's tests replay. Any install of it will do.
command -v node >/dev/null || test_packages+=(nodejs)

# Python runs the tests of the script that writes its heap as a snapshot.
command -v python3 >/dev/null || test_packages+=(python3)

# Graphviz renders what `ftgc heap --draw` writes.
command -v dot >/dev/null || test_packages+=(graphviz)
