# shellcheck shell=bash
# Source this file to check for, and install, the Debian packages that a script needs.

# What a build of the engine, the benchmarks and the ftgc command needs.
# shellcheck disable=SC2034  # read by the scripts that source this file
build_packages=(
  g++ cmake ninja-build
  libtbb-dev libabsl-dev
  libcli11-dev nlohmann-json3-dev libsimdjson-dev libtomlplusplus-dev
)

# What draws the figures of a report. Any install of it will do.
report_packages=()
command -v gnuplot >/dev/null || report_packages+=(gnuplot-nox)

# The optional peers that Debian has.
# shellcheck disable=SC2034
peer_packages=(libmimalloc-dev libgc-dev pkg-config)

# require_packages PACKAGE...
# With apt, names the packages that are missing and then installs them. Elsewhere, lists what is
# needed and carries on, so that the build can find whatever the system provides.
require_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages: $*" >&2
    return 0
  fi

  local package missing=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -x installed >/dev/null || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local as_root=()
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi

  echo "Installing missing packages with apt-get: ${missing[*]}" >&2
  # One unreachable source fails the update, though the others may hold all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 || echo "Carrying on with the lists at hand." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
