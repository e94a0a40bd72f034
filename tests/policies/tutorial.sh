#!/usr/bin/env bash
# Follows docs/writing-a-policy.md against an installed ftgc. The files that the page shows must be
# those in docs/examples/policy. Each `sh` block is run, and must succeed unless the `text` block
# after it shows a failure. That block's lines must be in the output, but for their numbers.
#
#   tutorial.sh DOCS PREFIX DIRECTORY
set -euo pipefail
docs=$1 prefix=$2 directory=$3
export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix

rm -rf "$directory"
mkdir -p "$directory/blocks"
cp -r "$docs/examples/policy" "$directory/policy"
cd "$directory/blocks"

# Each block goes to a file such as 03.sh.
awk '/^```$/ { file = "" }
     file { print > file }
     /^```[a-z]+$/ { file = sprintf("%02d.%s", ++blocks, substr($0, 4)) }' "$docs/writing-a-policy.md"

cat ./*.cpp | diff - ../policy/backoff.cc
cat ./*.cmake | diff - ../policy/CMakeLists.txt
(($(wc -l <../policy/backoff.cc) < 60))

without_numbers() { sed -E 's/[0-9][0-9.]*/N/g; s/collections?/collections/g; s/ +/ /g' "$1"; }

for script in *.sh; do
  shown=$(printf '%02d.text' $((10#${script%.sh} + 1)))
  touch "$shown"
  expected=0 status=0
  if grep --quiet FAILED "$shown"; then expected=3; fi

  cat "$script"
  (cd ../policy && sh -e "../blocks/$script") | tee output || status=$?
  if ((status != expected)); then
    echo "The status was $status, not $expected." >&2
    exit 1
  fi
  if without_numbers "$shown" | grep -v '^$' | grep -vxFf <(without_numbers output); then
    echo "The page shows the lines above, and the output lacks them." >&2
    exit 1
  fi
done
