# shellcheck shell=bash
# Sourced by each check. It moves to the top of the project.

caller_directory=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
# shellcheck source=.scripts/packages.sh
source .scripts/packages.sh

# project_files PATTERN...
# The files that match, committed or not, one a line.
project_files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while IFS= read -r file; do
    [[ ! -f $file ]] || echo "$file"
  done
}

# given_files FILE...
# The caller's arguments, as paths from the top of the project.
given_files() {
  local top=$PWD
  (cd "$caller_directory" && realpath --canonicalize-existing --relative-to="$top" -- "$@")
}
